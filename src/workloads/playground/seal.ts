import { Refusal, quote } from '../../input/refusal';
import { buffersOf } from '../../wgsl/edits/outline';
import type { ParamsAndKernels, SealedCase } from '../workload';
import { own } from './names';
import type { Answer } from './outputs';
import type { Params } from './params';
import { MAIN, REFERENCE, reflectTab } from './tab';

const HEADING = `// The buffers of this exercise. Your answer is compared with values that were
// worked out from them beforehand.
`;

/** Inputs that are all zeros, and an answer that is one number throughout. */
function blindSpotsOf(text: string, { buffers }: Params, answer: Answer): string[] {
  const isZeros = (name: string): boolean => {
    const fill = (Object.hasOwn(buffers, name) && buffers[name].fill) || 'zeros';
    if (own(buffers, name)?.file !== undefined) return false;
    return fill === 'zeros' || (Array.isArray(fill) && !fill.some(Boolean));
  };
  const inputs = reflectTab(MAIN, text).bindings.filter(
    ({ name, access }) => access === 'read' && !Object.hasOwn(answer.buffers, name) && !buffers[name]?.scratch,
  );
  const zeros = inputs.filter(({ name }) => isZeros(name)).map(({ name }) => `the input ${quote(name)} is all zeros`);
  const outputs = Object.entries(answer.buffers);
  if (!outputs.every(([, values]) => values.every((value) => value === values[0]))) return zeros;
  return [...zeros, outputs.map(([name, [value]]) => `every value of ${quote(name)} should be ${value}`).join(' and ')];
}

/** Puts expected values in the place of the reference kernel or, without one, of the solution. Either would give the answer away. */
export async function seal(
  { params, kernels }: ParamsAndKernels<Params>,
  solve: (program: ParamsAndKernels<Params>) => Promise<Answer>,
): Promise<SealedCase<Params>> {
  const { referencePasses, ...rest } = params;
  const reference = reflectTab(REFERENCE, kernels[REFERENCE]);
  if (reference.fault) throw new Refusal(reference.fault.message);
  const [text, passes] = reference.kernels.length
    ? [kernels[REFERENCE], referencePasses ?? params.passes]
    : [kernels[MAIN], params.passes];
  const answer = await solve({ params: { ...rest, passes }, kernels: { [MAIN]: text } });
  const buffers = { ...params.buffers };
  // Digits far below the tolerance would only lengthen the link.
  const digits = Math.min(9, 3 - Math.floor(Math.log10(params.tolerance)));
  for (const [name, values] of Object.entries(answer.buffers)) {
    if (!values.every(Number.isFinite)) throw new Refusal(`The right answer has a NaN or an infinity in '${name}'.`);
    const expected = Array.from(values, (value) =>
      Number.isInteger(value) ? value : Number(value.toPrecision(digits)),
    );
    buffers[name] = { ...buffers[name], expected: buffers[name]?.expected ?? expected };
  }
  if (answer.largeBuffers) throw new Refusal('The answer is too large for an exercise to hold. Choose a smaller size.');
  if (!Object.keys(answer.buffers).length)
    throw new Refusal('The solution writes no buffer, so there is nothing to check.');
  return {
    params: { ...rest, buffers },
    kernels: { [REFERENCE]: HEADING + buffersOf(text) },
    blindSpots: blindSpotsOf(text, params, answer),
  };
}
