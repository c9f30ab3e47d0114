import { wordAt } from '../../wasm/memory';
import { type Func, forRange, func, local, when } from '../../wasm/statements';
import { type I32, select } from '../../wasm/values';
import type { AtomicName } from '../ir';
import { locate } from './accesses';
import { forEachLane, quadsOf, registerAt } from './lanes';
import { ADDRESSES, Binding, Site, state } from './state';

/** Gives an atomic's new value from its old one and the call's operands. */
type Update = (old: I32, a: I32, b: I32) => I32;

const UPDATES: Record<AtomicName, Update> = {
  load: (old) => old,
  store: (_, value) => value,
  add: (old, value) => old.add(value),
  subtract: (old, value) => old.sub(value),
  minSigned: (old, value) => select(value.lt(old), value, old),
  minUnsigned: (old, value) => select(value.ltUnsigned(old), value, old),
  maxSigned: (old, value) => select(old.lt(value), value, old),
  maxUnsigned: (old, value) => select(old.ltUnsigned(value), value, old),
  and: (old, value) => old.and(value),
  or: (old, value) => old.or(value),
  xor: (old, value) => old.xor(value),
  compareExchange: (old, expected, value) => select(old.eq(expected), value, old),
};

function forEachLaneReversed(lanes: I32, body: (lane: I32) => void): void {
  const [from, to] = quadsOf(lanes).lanes;
  forRange(to.sub(4), from.sub(4), -4, (entry) => body(local(wordAt(entry))));
}

/** The lanes take their turns in order, or in reverse where another order is tried. Each gets what it found. */
function atomic(name: string, update: Update): Func<['i32', 'i32'], 'void'> {
  return func(`atomic ${name}`, ['i32', 'i32'], 'void', (site, lanes) => {
    const fields = Site.at(site);
    locate(site, lanes, fields.meetsWrites);
    const data = local(Binding.at(fields.binding).data);
    const out = registerAt(fields.outs);
    const operands = Array.from({ length: update.length - 1 }, (_, index) => registerAt(fields.inputs, index));
    const takeTurn = (lane: I32): void => {
      const [address, old] = [local(wordAt(lane, ADDRESSES)), local(0)];
      when(address.ge(0), () => {
        const word = wordAt(data.add(address));
        const [a, b] = operands.map((operand) => operand.lane(lane));
        old.set(word);
        word.set(update(old, a, b));
      });
      out.lane(lane).set(old);
    };
    when(
      state.lanesReversed,
      () => forEachLaneReversed(lanes, takeTurn),
      () => forEachLane(quadsOf(lanes), takeTurn),
    );
  });
}

export const ATOMICS = Object.fromEntries(
  Object.entries(UPDATES).map(([name, update]) => [name, atomic(name, update)]),
) as Record<AtomicName, Func<['i32', 'i32'], 'void'>>;
