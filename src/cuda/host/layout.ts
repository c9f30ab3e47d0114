// The sandbox's memory, as the compiled program and its runtime both see it.
//
// A pointer is 64 bits: the number of an allocation, and an offset into it. A table gives each allocation's address
// and size, so every access through a pointer is checked against the very object that the pointer was made from.

/** The addresses of words that steer the program. */
export const CONTROL = {
  /** One of `STATES`. */
  state: 0,
  /** Turns of loops until the next call of `__tick`. */
  fuel: 4,
  /** The user's line that is running, as an index of the program's `sites`. */
  site: 8,
  stack: 12,
  /** The number of the next allocation on the stack. */
  stackObject: 16,
  /** The top of the saved locals of a suspended program. */
  saved: 20,
  variadicCount: 24,
};

/** Is set in `CONTROL.site` during a call whose result, such as an error code, is dropped. */
export const IGNORES_RESULT = 2 ** 30;

/** To wait, the program unwinds its calls and saves their locals. To go on, it rewinds them. */
export const STATES = { running: 0, unwinding: 1, rewinding: 2 };

/** A variadic argument is its 8 bytes, and then its kind. */
export const VARIADIC = { start: 64, slotBytes: 16, maxCount: 200 };
export const VARIADIC_KINDS = ['int', 'long', 'double', 'pointer'] as const;

/** An entry is the allocation's address plus `OFFSET_BIAS`, the bytes that the host may touch, and a variable's index. */
export const TABLE = { start: 4096, entryShift: 4, entries: 2 ** 20, address: 0, size: 4, variable: 8 };
/** Global variables have the numbers from 1 on. 0 is for the null pointer and for handles. */
export const FIRST_STACK_OBJECT = 2 ** 16;
export const FIRST_HEAP_OBJECT = 2 ** 18;
/** Added to each offset, so that a pointer to just before an allocation still has that allocation's number. */
export const OFFSET_BIAS = 2 ** 31;

export const SAVED_START = TABLE.start + (TABLE.entries << TABLE.entryShift);
export const STACK_START = SAVED_START + 2 ** 25;
export const STACK_BYTES = 2 ** 24;
export const GLOBALS_START = STACK_START + STACK_BYTES;

export function makePointer(allocation: number, offset = 0): bigint {
  return (BigInt(allocation) << 32n) + BigInt(OFFSET_BIAS + offset);
}

export function splitPointer(pointer: bigint): { allocation: number; offset: number } {
  return {
    allocation: Number(BigInt.asUintN(32, pointer >> 32n)),
    offset: Number(pointer & 0xffffffffn) - OFFSET_BIAS,
  };
}
