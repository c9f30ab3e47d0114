import { type IDBPDatabase, openDB } from 'idb';
import { type GpuProfile, gpuProfile } from '../../explain/gpu-profile';

// This computer's measured GPUs, by name. They can always be measured again, so a storage that fails only forgets them.

const STORE = 'profiles';

async function inStore<T>(work: (database: IDBPDatabase) => Promise<T>): Promise<T | undefined> {
  try {
    const database = await openDB('lockstep-gpus', 1, { upgrade: (created) => void created.createObjectStore(STORE) });
    return await work(database).finally(() => database.close());
  } catch {
    return undefined;
  }
}

export async function loadGpuProfile(name: string): Promise<GpuProfile | undefined> {
  return gpuProfile.safeParse(await inStore((database) => database.get(STORE, name))).data;
}

export async function saveGpuProfile(profile: GpuProfile): Promise<void> {
  await inStore((database) => database.put(STORE, profile, profile.name));
}
