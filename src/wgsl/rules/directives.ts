import type { DiagnosticDirective } from 'wesl/core';
import type { Module } from '../module';
import { demand } from './demand';

// WGSL's rules for `enable` and diagnostic filters.

const EXTENSIONS = /^(f16|subgroups|clip_distances|dual_source_blending|primitive_index|subgroup_size_control)$/;

type Filter = Pick<DiagnosticDirective, 'severity' | 'rule'>;

function ruleOf({ rule }: Filter): string {
  return rule.map((part) => part?.name).join('.');
}

/** The filters of one place. Directives may repeat a rule with the same severity, and attributes may not. */
export function checkFilters(module: Module, filters: Filter[], mayRepeat = false): void {
  for (const filter of filters) {
    const { severity } = filter;
    demand(module, /^(off|info|warning|error)$/.test(severity.name), severity, `'${severity.name}' is not a severity`);
    const first = filters.find((other) => ruleOf(other) === ruleOf(filter))!;
    const agrees = first === filter || (mayRepeat && first.severity.name === severity.name);
    demand(module, agrees, severity, 'this rule has a severity already');
  }
}

export function checkDirectives(module: Module): void {
  const directives = module.declarations.flatMap((node) => (node.kind === 'directive' ? node.directive : []));
  for (const each of directives.flatMap((directive) => (directive.kind === 'enable' ? directive.extensions : [])))
    demand(module, EXTENSIONS.test(each.name), each, `'${each.name}' is not an extension`);
  const filters = directives.filter((directive) => directive.kind === 'diagnostic');
  checkFilters(module, filters, true);
}
