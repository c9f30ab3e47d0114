import { type LaunchShape, type TranslatedKernel, argumentsOf } from '../../../cuda/device/launch-shape';
import { initialValues } from '../../../cuda/initial-values';
import type { KernelFile } from '../../../cuda/kernel-file';
import { plainShape } from '../../../cuda/preview';
import { fail } from '../../../cuda/syntax/tokens';
import type { Func, Variable } from '../../../cuda/tree/tree';
import { type Type, nameOf, unqualified } from '../../../cuda/tree/types';
import type { Triple } from '../../../gpu/machine';
import { type Layout, scalarsIn } from '../../../wgsl/layout';
import type { Place } from '../../../wgsl/source';
import type { Storage } from '../tab';
import { layoutOfArray, layoutOfType } from './layouts';

/** A kernel as the playground sees it: each pointer and each global variable is a buffer, and each number a uniform. */
export interface Signature {
  name: string;
  func: Func;
  /** One for each of `argumentsOf`, so a struct's members stand by themselves. */
  args: { type: Type; offset: number; binding: Storage }[];
  globals: Map<Variable, Storage>;
}

/** Kernels share the buffers and values that have one name and one type. Where the type differs, the later kernel's name goes before it. */
export class Signatures {
  private readonly kinds = new Map<string, string>();

  constructor(private readonly file: KernelFile) {}

  private binding(kernel: string, place: Place, wanted: string, layout: Layout, access: Storage['access']): Storage {
    const isFloat = layout.kind === 'scalar' && layout.scalar === 'f32';
    const kind = access === 'uniform' ? `uniform ${isFloat}` : JSON.stringify(layout);
    const name = (this.kinds.get(wanted) ?? kind) === kind ? wanted : `${kernel}_${wanted}`;
    this.kinds.set(name, kind);
    return { name, place, layout, access, group: 0, binding: this.kinds.size };
  }

  /** Throws a `KernelError` for a kernel that does not translate, or that needs host code. */
  of(name: string, func: Func): Signature {
    const { buffers } = this.file.translator.translate(func, plainShape(func, [32, 1, 1]));
    const accessOf = (of: number | Variable): Storage['access'] =>
      buffers.some((each) => each.of === of && each.writtenAt) ? 'read_write' : 'read';
    const refuse = (what: string, type: Type): never =>
      fail(
        func.place,
        `The form cannot fill '${what}', whose type is ${nameOf(unqualified(type))}. Launch '${name}' from a main.`,
      );
    let pointers = 0;
    const args = argumentsOf(func).map(({ name: given, type, offset }, index) => {
      const wanted = given || `argument${index + 1}`;
      const layout = (type.kind === 'pointer' ? layoutOfArray(type.to) : layoutOfType(type)) ?? refuse(wanted, type);
      const access = type.kind === 'pointer' ? accessOf(pointers++) : 'uniform';
      return { type, offset, binding: this.binding(name, func.place, wanted, layout, access) };
    });
    const globals = buffers.flatMap(({ of }) => {
      if (typeof of === 'number') return [];
      const layout = layoutOfType(of.type) ?? refuse(of.name, of.type);
      const values = initialValues(this.file.program, of);
      const initial = values.size ? scalarsIn(layout).map(({ offset }) => values.get(offset) ?? 0) : undefined;
      return [[of, { ...this.binding(name, of.place, of.name, layout, accessOf(of)), initial }] as const];
    });
    return { name, func, args, globals: new Map(globals) };
  }
}

/** A kernel with the block that it is launched with. */
export interface Launchable extends Signature {
  block: Triple;
  sharedBytes: number;
  translate(shape: Partial<LaunchShape>): TranslatedKernel;
}
