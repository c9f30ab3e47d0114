import { transfer } from 'comlink';
import type { Experiment } from '../../lab/experiment/experiment';
import { type FrameReport, type FrameRequest, Player } from '../../lab/play/player';
import { currentDevice, planOf } from './context';

let player: Player | undefined;
/** In order. Each frame takes the oldest when it has ended. */
const presented: (ImageBitmap | ImageData)[] = [];

/** A simulation gets a worker of its own for these, so that the model's review of a step does not hold up its frames. */
export const playApi = {
  async prepareToPlay(): Promise<void> {
    await currentDevice();
  },

  /** Gives whether the state so far is kept. With `onModel`, the GPU cannot take these kernels. */
  async loadPlay(experiment: Experiment, options: { afresh: boolean; onModel: boolean }): Promise<boolean> {
    const { input, attachments, ...rest } = experiment;
    const plan = await planOf({ ...rest, files: { input, attachments } });
    const device = options.onModel ? undefined : await currentDevice();
    player ??= new Player(device, (image) => presented.push(image));
    return player.load(plan, options);
  },

  async playFrame(request: FrameRequest): Promise<FrameReport & { image?: ImageBitmap }> {
    const report = await player!.frame(request);
    const taken = presented.shift();
    const image = taken instanceof ImageData ? await createImageBitmap(taken) : taken;
    return transfer({ ...report, image }, image ? [image] : []);
  },

  revertPlay: (): Promise<boolean> => player!.revert(),
  queryPlay: (request: unknown): Promise<unknown> => player!.query(request),
};
