import { doubleAt, wordAt } from './memory';
import type { Cell } from './statements';
import type { Int } from './values';

/** An `address` is an i32 that JavaScript reads as unsigned. */
type FieldType = 'i32' | 'address' | 'f64';
type Fields = Record<string, FieldType>;

export type CellsOf<F extends Fields> = { readonly [Name in keyof F]: Cell<F[Name] extends 'f64' ? 'f64' : 'i32'> };
export type ViewOf<F extends Fields> = { -readonly [Name in keyof F]: number } & { readonly address: number };

/** A memory's views. They are replaced when it grows. */
export interface Views {
  i32: Int32Array;
  f64: Float64Array;
}

/** One layout of a record in memory, for WebAssembly and for JavaScript. A record starts at a multiple of 8 bytes. */
export interface RecordType<F extends Fields> {
  size: number;
  at(address: Int, offset?: number): CellsOf<F>;
  view(views: Views, address: number): ViewOf<F>;
}

export function record<const F extends Fields>(fields: F): RecordType<F> {
  class Cells {
    constructor(
      readonly recordAddress: Int,
      readonly recordOffset = 0,
    ) {}
  }
  class View {
    constructor(
      readonly views: Views,
      readonly address: number,
    ) {}
  }
  let size = 0;
  for (const [name, type] of Object.entries(fields)) {
    const offset = type === 'f64' ? Math.ceil(size / 8) * 8 : size;
    size = offset + (type === 'f64' ? 8 : 4);
    Object.defineProperty(Cells.prototype, name, {
      get(this: Cells) {
        return (type === 'f64' ? doubleAt : wordAt)(this.recordAddress, this.recordOffset + offset);
      },
    });
    Object.defineProperty(View.prototype, name, {
      get(this: View) {
        if (type === 'f64') return this.views.f64[(this.address + offset) >>> 3];
        const word = this.views.i32[(this.address + offset) >>> 2];
        return type === 'address' ? word >>> 0 : word;
      },
      set(this: View, value: number) {
        if (type === 'f64') this.views.f64[(this.address + offset) >>> 3] = value;
        else this.views.i32[(this.address + offset) >>> 2] = value;
      },
    });
  }
  return {
    size: Math.ceil(size / 8) * 8,
    at: (address, offset) => new Cells(address, offset) as unknown as CellsOf<F>,
    view: (views, address) => new View(views, address) as unknown as ViewOf<F>,
  };
}
