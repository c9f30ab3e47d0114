// A simulation plays in a worker of its own, so that the model's review of a step does not hold up its frames.
import { expose, transfer } from 'comlink';
import type { Experiment } from '../../lab/experiment/experiment';
import { type FrameReport, type FrameRequest, Player } from '../../lab/play/player';
import { currentDevice, planOf } from './context';

let player: Player | undefined;
/** In order. Each frame takes the oldest when it has ended. */
const presented: (ImageBitmap | ImageData)[] = [];
const opening = currentDevice();

const api = {
  /** Gives whether the state so far is kept. With `onModel`, the GPU cannot take these kernels. */
  async load(experiment: Experiment, options: { afresh: boolean; onModel: boolean }): Promise<boolean> {
    const { input, attachments, ...rest } = experiment;
    const plan = await planOf({ ...rest, files: { input, attachments } });
    const device = await opening;
    player ??= new Player(options.onModel ? undefined : device, (image) => presented.push(image));
    return player.load(plan, options);
  },

  async frame(request: FrameRequest): Promise<FrameReport & { image?: ImageBitmap }> {
    const report = await player!.frame(request);
    const taken = presented.shift();
    const image = taken instanceof ImageData ? await createImageBitmap(taken) : taken;
    return transfer({ ...report, image }, image ? [image] : []);
  },

  revert: (): Promise<boolean> => player!.revert(),
  query: (request: unknown): Promise<unknown> => player!.query(request),
};

export type PlayApi = typeof api;
expose(api);
