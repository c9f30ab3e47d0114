import type { AbstractElem, FnElem } from 'wesl/core';
import { type AtomicRole, atomicRoles } from '../../wgsl/analysis/atomic-roles';
import { Flow, type Holder } from '../../wgsl/analysis/flow';
import { steeringOf } from '../../wgsl/analysis/loops';
import type { Module } from '../../wgsl/module';

/** What the flow of values says of one entry point. Most kernels never need it, so it is worked out when first asked for. */
export class EntryAnalysis {
  private knownFlow?: Flow;
  private roles?: Map<AbstractElem, AtomicRole>;

  constructor(
    private readonly module: Module,
    private readonly entry: FnElem,
  ) {}

  private get flow(): Flow {
    return (this.knownFlow ??= new Flow(this.module, this.entry));
  }

  roleOf(atomicCall: AbstractElem): AtomicRole {
    return (this.roles ??= atomicRoles(this.module, this.flow, this.entry)).get(atomicCall)!;
  }

  steering(loop: AbstractElem): Set<Holder> {
    return steeringOf(this.module, this.flow, loop);
  }
}
