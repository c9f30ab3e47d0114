import type { Hazard } from '../../../agpu/report';
import { own } from '../names';
import type { Problem } from '../problem';
import type { Guessed } from './guessed';

type Suspect = NonNullable<Hazard['guess']>;

/** The guessed settings that the indices of a variable depend on, or with no variable those that loops do. */
function behindIndices({ guess, analysis }: Guessed, variable: string | undefined): Suspect[] {
  return analysis.main.flatMap((usage) => {
    const indices = usage.accesses.filter((access) => access.variable === variable).map(({ index }) => index);
    const names = usage.namesBehind(variable === undefined ? usage.loops.flatMap(({ facts }) => facts) : indices);
    return [...names].flatMap((name): Suspect[] => {
      const setting = analysis.settings.get(name);
      const buffers = usage.isUnknown(name) ? [...usage.reads] : [usage.bufferBehind(name) ?? ''];
      const filled = buffers.find((buffer) => own(guess.buffers, buffer)?.fill);
      if (filled) return [{ field: `buffers.${filled}.fill`, what: `what fills '${filled}'` }];
      if (own(guess.sizes, name) !== undefined) return [{ field: `sizes.${name}`, what: `the size '${name}'` }];
      const isGuessed = setting?.kind === 'uniform' && own(guess.uniforms, setting.path) !== undefined;
      return isGuessed ? [{ field: `uniforms.${setting.path}`, what: `the uniform '${setting.path}'` }] : [];
    });
  });
}

/** The guessed setting that is most likely to have caused a hazard, if any could have. */
export function suspectOf({ guessed, buffers }: Problem, { kind, address, invocations }: Hazard): Suspect | undefined {
  if (!guessed) return undefined;
  const { guess } = guessed;
  const variable = address?.variable;
  const spec = variable === undefined ? undefined : own(guess.buffers, variable);
  const passes = guess.passes && { field: 'passes', what: 'the size of the pass' };
  // No index leads to the part of a buffer that lies before its array.
  const isHead = buffers.some(
    ({ name, head, element }) => name === variable && head.length > 0 && 4 * address!.word < element[0].offset,
  );
  const [behind] = kind === 'divergent-barrier' || (kind === 'race' && isHead) ? [] : behindIndices(guessed, variable);
  if (kind === 'out-of-bounds') {
    const size = (spec?.height === undefined ? ['length'] : ['width']).find((field) => spec && field in spec);
    if (size && !behind?.field.endsWith('.fill'))
      return { field: `buffers.${variable}.${size}`, what: `the ${size} of '${variable}'` };
    return behind ?? (invocations[0]?.workgroup.some(Boolean) ? passes : undefined);
  }
  const isAcrossWorkgroups = new Set(invocations.map(({ workgroup }) => String(workgroup))).size > 1;
  return behind ?? (isAcrossWorkgroups ? passes : undefined);
}
