import type { InputFile } from '../../workload';
import { own } from '../names';
import { type BufferSpec, type Params, fileNamesOf } from '../params';

type Attachments = Record<string, InputFile> | undefined;

interface BufferChange {
  params: Partial<Params>;
  attachments?: Record<string, InputFile | undefined>;
}

/** Gives a buffer new settings, and drops the files that no buffer names any more. */
export function changeBuffer(
  { buffers: before }: Params,
  attachments: Attachments,
  name: string,
  spec: BufferSpec,
): BufferChange {
  const buffers = { ...before, [name]: spec };
  const named = Object.values(buffers).flatMap(fileNamesOf);
  const dropped = Object.keys(attachments ?? {}).filter((file) => !named.includes(file));
  return {
    params: { buffers },
    attachments: dropped.length ? Object.fromEntries(dropped.map((file) => [file, undefined])) : undefined,
  };
}

/** Fills a buffer from a file, or expects the file of it. The first file that fills a buffer also decides n. */
export function attachFile(
  params: Params,
  attachments: Attachments,
  name: string,
  field: 'file' | 'expected',
  file: InputFile,
): BufferChange {
  const old = own(params.buffers, name) ?? {};
  const others = Object.values({ ...params.buffers, [name]: { ...old, [field]: undefined } });
  const isTaken = (key: string): boolean =>
    others.flatMap(fileNamesOf).includes(key) && own(attachments, key)?.text !== file.text;
  let key = file.name;
  for (let count = 2; isTaken(key); count++) key = `${count}-${file.name}`;
  const kept = field === 'file' ? { scratch: old.scratch, expected: old.expected } : old;
  const change = changeBuffer(params, attachments, name, { ...kept, [field]: key });
  const isFirst = field === 'file' && others.every((spec) => spec.file === undefined);
  return {
    params: { ...change.params, ...(isFirst && { n: undefined }) },
    attachments: { ...change.attachments, [key]: file },
  };
}
