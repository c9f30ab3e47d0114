import { formatCount, formatPlural } from '../../../format/units';
import { BINDING_ALIGNMENT, range } from '../../../gpu/machine';
import { roundUp } from '../../../wgsl/layout';
import type { Program } from '../../workload';
import { type MaskSegment, check } from './check';
import type { FilterJob } from './passes';
import { type Answer, type Picture, hex } from './picture';
import { type Problem, masksOf } from './problem';

const GENERATED_VALUES = 2 ** 16;
const PICTURED = 16;

/** Where in the list each survivor came from. Equal masks are matched in their order. */
function originsOf(masks: Uint32Array, survivors: Uint32Array): (number | undefined)[] {
  const waiting = new Map<number, number[]>();
  for (let at = masks.length - 1; at >= 0; at--) {
    const places = waiting.get(masks[at]);
    if (places) places.push(at);
    else waiting.set(masks[at], [at]);
  }
  return Array.from(survivors, (mask) => waiting.get(mask)?.pop());
}

export function pictureOf(problem: Problem, survivors?: Uint32Array): Picture {
  const { n, used, words } = problem;
  const masks = masksOf(problem, 0, Math.min(n, PICTURED));
  const origins = originsOf(masks, survivors?.subarray(0, GENERATED_VALUES) ?? new Uint32Array());
  const rows = Array.from(masks, (mask, at) => ({
    label: words?.texts[at] ?? hex(mask),
    survives: !(mask & used),
    place: origins.includes(at) ? origins.indexOf(at) : undefined,
  }));
  return { used: words?.used ?? hex(used), rows, ran: survivors !== undefined };
}

export async function setUp(job: FilterJob): Promise<Program<Answer, Picture>> {
  const { machine, problem, variant } = job;
  const { n, used, seed, masks, words } = problem;
  const longest = Math.min(n, Math.floor(Math.min(2 ** 30, machine.info.limits.bindingBytes) / 16) * 4);
  const queue = await variant.passes(job, longest);
  const generate = masks ? undefined : await job.compile('generate', { alone: 'generate.wgsl' });
  const segments: MaskSegment[] = [];
  for (let first = 0; first < n; first += longest) {
    const count = Math.min(longest, n - first);
    const input = machine.allocate('input', roundUp(4 * count, 16));
    if (generate)
      machine.dispatch(generate, { recipe: { seed, first, count }, input }, Math.min(4096, Math.ceil(count / 4096)));
    else machine.write(input, masksOf(problem, first, count));
    segments.push({ first, count, input, output: machine.allocate('output', 4 * count) });
  }
  const counters = machine.allocate('kept', segments.length * BINDING_ALIGNMENT);

  return async function* () {
    segments.forEach(({ count, input, output }, index) => {
      const kept = range(counters, index * BINDING_ALIGNMENT, 4);
      queue({ segment: { count, used }, input, output, kept }, count);
    });
    const counted = new Uint32Array(await machine.read(counters));
    const counts = segments.map((_, index) => counted[(index * BINDING_ALIGNMENT) / 4]);
    const kept = counts.reduce((sum, count) => sum + count, 0);
    yield { label: 'Filtered', fraction: 1, work: n };

    const survivors = new Uint32Array(Math.min(kept, masks ? n : GENERATED_VALUES));
    let filled = 0;
    for (const [index, { output, count }] of segments.entries()) {
      const wanted = Math.min(counts[index], count, survivors.length - filled);
      if (wanted) survivors.set(new Uint32Array(await machine.read(range(output, 0, 4 * wanted))), filled);
      filled += wanted;
    }
    const values = words
      ? originsOf(masks!, survivors).map((origin, at) => words.texts[origin ?? -1] ?? hex(survivors[at]))
      : survivors;
    return {
      answer: { kept, values },
      summary: `Kept ${formatCount(kept)} of ${formatPlural(n, words ? 'word' : 'mask')}, ${variant.keepsOrder ? 'in order' : 'order lost'}`,
      work: n,
      traffic: { bytes: 4 * (n + kept), operations: n },
      fingerprint: variant.keepsOrder ? undefined : { values: [kept], tolerance: 0 },
      picture: pictureOf(problem, survivors),
      check: () => check(job, segments, counts),
    };
  };
}
