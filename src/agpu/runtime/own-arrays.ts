import { forRange, func, leave, local, when } from '../../wasm/statements';
import type { I32 } from '../../wasm/values';
import { i32x4, v128 } from '../../wasm/vectors';
import { host } from './host';
import { type RegisterCells, forEachLane, forEachQuad, quadsOf, registerAt } from './lanes';
import { Site, state } from './state';

// Copies between registers that are too many to spell out, or that are chosen by an index.

function copy(lanes: I32, target: RegisterCells, source: RegisterCells): void {
  when(
    target.varies,
    () =>
      forEachQuad(quadsOf(lanes), ({ offset, mask }) =>
        target.quad(offset).set(v128.select(mask, source.quad(offset), target.quad(offset))),
      ),
    () => target.quad(0).set(source.quad(0)),
  );
}

export const move = func('move', ['i32', 'i32'], 'void', (site, lanes) => {
  const { width, inputs, outs } = Site.at(site);
  forRange(0, width, 1, (index) => copy(lanes, registerAt(outs, index), registerAt(inputs, index)));
});

export const gather = func('gather', ['i32', 'i32'], 'void', (site, lanes) => {
  const { width, outs, array, base, offset } = Site.at(site);
  const offsets = registerAt(offset);
  when(state.watched, () => host.perform(site, lanes));
  forRange(0, width, 1, (index) => {
    const [out, first] = [registerAt(outs, index), local(base.add(index))];
    const gatherEach = (): void =>
      forEachLane(quadsOf(lanes), (lane) => {
        const own = local(offsets.lane(lane));
        when(
          own.lt(0),
          () => out.lane(lane).set(0),
          () => out.lane(lane).set(registerAt(array, first.add(own)).lane(lane)),
        );
      });
    const gatherAll = (): void =>
      when(
        offsets.lane(0).lt(0),
        () => forEachQuad(quadsOf(lanes), (quad) => out.quad(quad.offset).set(i32x4.splat(0))),
        () => copy(lanes, out, registerAt(array, first.add(offsets.lane(0)))),
      );
    when(offsets.varies, gatherEach, gatherAll);
  });
});

export const scatter = func('scatter', ['i32', 'i32'], 'void', (site, lanes) => {
  const { width, inputs, array, base, offset } = Site.at(site);
  const offsets = registerAt(offset);
  when(state.watched, () => host.perform(site, lanes));
  when(offsets.varies.isZero().and(offsets.lane(0).lt(0)), () => leave());
  forRange(0, width, 1, (index) => {
    const [value, first] = [registerAt(inputs, index), local(base.add(index))];
    const scatterEach = (): void =>
      forEachLane(quadsOf(lanes), (lane) => {
        const own = local(offsets.lane(lane));
        when(own.ge(0), () => registerAt(array, first.add(own)).lane(lane).set(value.lane(lane)));
      });
    when(offsets.varies, scatterEach, () => copy(lanes, registerAt(array, first.add(offsets.lane(0))), value));
  });
});
