import { TOY_SAMPLERS } from '../../wgsl/toy/prelude';
import { type Toy, readToy } from '../../wgsl/toy/toy';
import type { Guess, Guessed } from './guess/guessed';
import { unsetPart } from './guess/merge';
import type { BufferSpec, Pass } from './params';
import type { Given } from './problem';
import { MAIN, type Reflection, reflectTab, resourcesOf } from './tab';

const USUAL_WIDTH = 640;
const SCREEN = { width: 'width', height: 'height' };
const PASS_LAYERS: BufferSpec = { ...SCREEN, layers: 4, scratch: true };
const CHANNEL: BufferSpec = { width: 256, height: 256, fill: 'pattern' };
/** The length of a `#storage` array that names none. */
const STORAGE: BufferSpec = { length: '4 * width * height', scratch: true };

const BUFFERS = new Map<string, BufferSpec>([
  ['screen', SCREEN],
  ['pass_in', { ...PASS_LAYERS, format: 'rgba16float' }],
  ['pass_out', PASS_LAYERS],
  ['channel0', CHANNEL],
  ['channel1', CHANNEL],
  ...TOY_SAMPLERS.map((name): [string, BufferSpec] => [
    name,
    {
      filter: name.startsWith('nearest') ? 'nearest' : 'linear',
      address: name.endsWith('repeat') ? 'repeat' : 'clamp-to-edge',
    },
  ]),
]);

const UNIFORMS = Object.entries({
  'time.elapsed': 'time',
  'time.delta': 'delta_time',
  'mouse.pos.0': 'floor(pointer_x * (width - 1))',
  'mouse.pos.1': 'floor(pointer_y * (height - 1))',
  'mouse.start.0': 'floor(press_x * (width - 1))',
  'mouse.start.1': 'floor(press_y * (height - 1))',
  'mouse.delta.0': 'round(pointer_dx * width)',
  'mouse.delta.1': 'round(pointer_dy * height)',
  'mouse.click': 'pointer_down',
  'mouse.zoom': 1,
});

/** Every entry point runs in its order, and what it has stored in `pass_out` is in `pass_in` for the next. */
function passesOf({ dispatches }: Toy, tab: Reflection): Pass[] {
  const readsPasses = tab.textures.some(({ name }) => name === 'pass_in');
  return tab.kernels.map(({ entry, textures, bindings }) => {
    const { workgroups, count, once } = dispatches.get(entry) ?? {};
    const dispatch = { entry, ...(workgroups ? { workgroups } : { invocations: ['width', 'height'] }) };
    const times = [count, once && 'first_frame'].filter(Boolean).join(' * ');
    const repetition = {
      ...(times && { repeat: times }),
      ...(bindings.some(({ name }) => name === 'dispatch') && { counter: 'id' }),
    };
    if (!readsPasses || !textures.some(({ name }) => name === 'pass_out')) return { ...dispatch, ...repetition };
    return { passes: [dispatch, { copy: ['pass_out', 'pass_in'] }], ...repetition };
  });
}

/** The settings that the prelude of compute.toys stands for. Nothing for any other kernel, or one with a fault. */
export function toySettings({ params, texts }: Given): Guessed | undefined {
  const tab = reflectTab(MAIN, texts[MAIN]);
  const toy = tab.fault ? undefined : readToy(MAIN, texts[MAIN]);
  if (!toy) return undefined;
  const has = (name: string): boolean => [...resourcesOf(tab), ...tab.samplers].some((each) => each.name === name);
  const [width, height] = toy.screen ?? ['n', 'ceil(n * 9 / 16)'];
  const sliders = toy.sliders.map((name) => [`custom.${name}`, { value: 0.5, min: 0, max: 1 }]);
  const storage = toy.storage.map((name) => [name, STORAGE]);
  const guess: Guess = {
    play: true,
    n: USUAL_WIDTH,
    sizes: { width, height },
    buffers: Object.fromEntries([...[...BUFFERS].filter(([name]) => has(name)), ...storage]),
    uniforms: Object.fromEntries([...UNIFORMS.filter(([path]) => has(path.split('.')[0])), ...sliders]),
    passes: passesOf(toy, tab),
    show: { buffer: 'screen', as: 'image', colours: 'linear-rgb' },
  };
  return { guess: unsetPart(params, guess), analysis: { main: [], reference: [], settings: new Map() } };
}
