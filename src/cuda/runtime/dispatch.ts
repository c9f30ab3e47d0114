import { formatBytes, formatCount } from '../../format/units';
import { type Bindings, type Kernel, type Machine, type MachineInfo, NeedsModelError } from '../../gpu/machine';
import type { HostValue } from '../../wgsl/layout';
import { nameLine } from '../../wgsl/source';
import { type LaunchShape, type TranslatedKernel, WARP_SIZE } from '../device/launch-shape';
import { unsupported } from '../syntax/tokens';
import type { Findings } from './findings';
import { product } from './limits';
import { type Mailbox, sendsMessages } from './mailbox';
import type { Launched } from './messages';

// A translated kernel on a machine, whether host code launches it or the playground does.

/** Where blocks take turns, each is a dispatch. */
const MAX_BLOCKS_IN_TURN = 2 ** 17;

/** The part of a launch's shape that the machine decides. */
export function shapeOn({ subgroups, limits }: MachineInfo): Pick<LaunchShape, 'nativeWarps' | 'maxLanes'> {
  return { nativeWarps: subgroups?.min === WARP_SIZE && subgroups.max === WARP_SIZE, maxLanes: limits.lanes };
}

/** Hands the run to the model if a GPU cannot take the kernel. */
export function compileKernel(machine: Machine, translated: TranslatedKernel, name: string): Promise<Kernel> {
  const { limits, kind } = machine.info;
  const { lanes, workgroupBytes, buffers, source, entry, lockAt } = translated;
  // One binding each is kept for messages and for the loop guard.
  const obstacle =
    (lockAt && `${nameLine(lockAt)} has an atomic of 64 bits, which WebGPU lacks`) ||
    (lanes > limits.lanes &&
      `a block of '${name}' has ${formatCount(lanes)} threads that work together, and this GPU takes ${formatCount(limits.lanes)}`) ||
    (workgroupBytes > limits.workgroupBytes &&
      `'${name}' needs ${formatBytes(workgroupBytes)} of shared memory, and this GPU has ${formatBytes(limits.workgroupBytes)}`) ||
    (buffers.length + Number(sendsMessages(translated)) + 1 > limits.storageBuffers &&
      `'${name}' uses ${buffers.length} arrays, which is more than this GPU takes`);
  if (obstacle && kind !== 'model') throw new NeedsModelError(obstacle);
  return machine.compile(source, entry);
}

/** Notes what a kernel's text shows to be wrong, and how it runs otherwise than on an NVIDIA card. */
export function remarkOn(
  { caveats, unset, doubleAt, lockstepAt, fenceAt, lockAt, narrowStoreAt }: TranslatedKernel,
  findings: Findings,
): void {
  for (const caveat of doubleAt ? ['Its kernels ran double as float', ...caveats] : caveats)
    findings.caveats.add(caveat);
  for (const variable of unset) findings.readsUnset(variable);
  if (fenceAt ?? lockAt)
    findings.notes.add(
      `WebGPU has nothing like the ${fenceAt ? '__threadfence()' : 'atomic'} at ${nameLine((fenceAt ?? lockAt)!)}, so that kernel's blocks run one after another. Its time means nothing, a race between its blocks goes unseen, and a block cannot wait for a later one.`,
    );
  if (narrowStoreAt)
    findings.notes.add(
      `WebGPU stores only whole words, so stores of one or two bytes, as at ${nameLine(narrowStoreAt)}, run as atomics. The time and the counts include those, and an NVIDIA card would need none.`,
    );
  if (doubleAt)
    findings.warn(
      'double-as-float',
      doubleAt,
      `WebGPU has no double, so the kernel computes ${nameLine(doubleAt)} with floats: about 7 digits, not 16.`,
    );
  if (lockstepAt)
    findings.warn(
      'misuse',
      lockstepAt,
      `The volatile store at ${nameLine(lockstepAt)} runs as if a warp's threads were in step. CUDA does not promise that: use __syncwarp().`,
    );
}

/**
 * `values` are those of `argumentsOf`. A grid is cut into several dispatches if it is larger than the machine takes, or
 * if its blocks must take turns.
 */
export function dispatchGrid(
  machine: Machine,
  compiled: Kernel,
  launched: Launched,
  { bindings, values }: { bindings: Bindings; values: HostValue[] },
  mailbox: Mailbox,
): void {
  const { kernel, grid } = launched;
  const { parts } = kernel;
  const takesTurns = kernel.fenceAt ?? kernel.lockAt;
  if (takesTurns && product(grid) > MAX_BLOCKS_IN_TURN)
    unsupported(
      takesTurns,
      `this line in a launch of more than ${formatCount(MAX_BLOCKS_IN_TURN)} blocks`,
      'Launch fewer.',
    );
  const { number, ...messages } = sendsMessages(kernel) ? mailbox.expect(launched) : { number: 0 };
  const members = Object.fromEntries(kernel.members.map((member, index) => [member, values[index]]));
  const most = machine.info.limits.workgroups;
  const [width, height, depth] = takesTurns ? [1, 1, 1] : [Math.floor(most / parts), grid[1], grid[2]];
  for (let z = 0; z < grid[2]; z += depth)
    for (let y = 0; y < grid[1]; y += height)
      for (let x = 0; x < grid[0]; x += width)
        machine.dispatch(
          compiled,
          { ...bindings, ...messages, launch: { ...members, gridDim: grid, number, firstBlock: [x, y, z] } },
          [Math.min(width, grid[0] - x) * parts, height, depth],
        );
}
