import { WARP_WIDTHS } from '../report';
import type { Core } from './core';
import type { Lanes } from './lanes';
import type { Access } from './memory';

const distinct = new Int32Array(Math.max(...WARP_WIDTHS));
const banks = new Int32Array(distinct.length);

/** Sorts one warp's addresses into `distinct`, each once, and says how many there are. They mostly come in order. */
function sortDistinct(addresses: Int32Array, start: number, end: number): number {
  let count = 0;
  for (let k = start; k < end; k++) {
    const address = addresses[k];
    let place = count;
    while (place > 0 && distinct[place - 1] > address) place--;
    if (address < 0 || (place > 0 && distinct[place - 1] === address)) continue;
    for (let later = count++; later > place; later--) distinct[later] = distinct[later - 1];
    distinct[place] = address;
  }
  return count;
}

function blocksTouched(core: Core, { region, words }: Access, count: number): number {
  const { shift, tally } = core;
  const touched = region.memory.blocks(shift);
  let blocks = 0;
  let last = -1;
  for (let k = 0; k < count; k++) {
    for (let w = 0; w < words.length; w++) {
      const block = (distinct[k] + words[w]) >> shift;
      if (block === last) continue;
      last = block;
      blocks++;
      if (touched[block] <= tally.dispatch) core.progressAt = tally.work;
      touched[block] = tally.dispatch + 1;
    }
  }
  return blocks;
}

function fullestBank(b: number, words: number[], count: number): number {
  if (distinct[count - 1] + words[words.length - 1] - distinct[0] - words[0] < b) return 1;
  banks.fill(0, 0, b);
  let fullest = 0;
  for (let k = 0; k < count; k++) {
    for (let w = 0; w < words.length; w++) fullest = Math.max(fullest, ++banks[(distinct[k] + words[w]) & (b - 1)]);
  }
  return fullest;
}

/** Counts each warp's transactions or bank conflicts for an access at `core.addresses`, which may be known to be all `alike`. */
export function countTraffic(core: Core, access: Access, lanes: Lanes, alike: boolean): void {
  const { region, line, words, writes } = access;
  const { addresses, tally, b } = core;
  if (region.space === 'uniform') return;
  // An access keeps the executor about as busy as four sums do.
  tally.work += 4 * lanes.count * words.length;
  for (let warp = 0, start = 0; warp < lanes.warps; start = lanes.ends[warp++]) {
    const end = lanes.ends[warp];
    const count = sortDistinct(addresses, start, alike ? start + 1 : end);
    if (count === 0) continue;
    const cost = region.space === 'storage' ? blocksTouched(core, access, count) : fullestBank(b, words, count);
    if (!tally.counting) continue;
    const ideal = (count * words.length + b - 1) >> core.shift;
    if (region.space === 'storage') {
      tally.footprint?.touch(region, distinct, count, words);
      line.transactions += cost;
      line.idealTransactions += ideal;
    } else {
      line.bankConflicts += cost - ideal;
      line.steps += cost - ideal;
      core.warpSteps[lanes.ids[start] >> core.shift] += cost - ideal;
    }
    const worst = region.space === 'storage' ? line.storage : line.workgroup;
    if (worst && (cost - ideal - (worst.cost - worst.ideal) || end - start - worst.lanes.length) <= 0) continue;
    const sample = { lanes: lanes.list(start, end), addresses: Array.from(addresses.subarray(start, end)) };
    line[region.space] = { variable: region.name, writes, ...sample, words, cost, ideal };
  }
}
