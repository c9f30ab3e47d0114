import { existsSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { hasMain, includesOf, isCodeName } from '../cuda/file-names';
import { baseName } from '../format/paths';
import { Refusal } from '../input/refusal';
import { cudaExperiment } from '../lab/experiment/cuda-text';
import type { Experiment } from '../lab/experiment/experiment';
import { type GivenFile, sortProgramFiles } from '../workloads/common/cuda-files';

/** Lockstep has its own version of these. */
const BUILT_IN = /^helper_/;
/** Where a build is usually told to look, from the folder of the main file. */
const HEADER_FOLDERS = ['.', 'include', '../include', '../common'];
const SOURCE_FOLDERS = ['.', 'src', '../src'];
const SOURCE_ENDINGS = ['.cu', '.cpp', '.cc', '.c'];

function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

/** A `.cu` file as an experiment, with the headers of its own that it includes, and the source file that goes with each. */
export function readCudaFile(path: string, read: (path: string) => string): Experiment {
  const near = (folders: string[]): string[] => folders.map((folder) => resolve(dirname(path), folder));
  const seen = new Set([resolve(path)]);
  const files = new Map<string, string>();

  function take(found: string, written: string): void {
    seen.add(found);
    // The path as it is written tells two files of one name apart.
    const name = files.has(baseName(written)) || baseName(written) === 'main.cu' ? written : baseName(written);
    files.set(name, read(found));
    follow(found, files.get(name)!);
  }

  function follow(file: string, text: string): void {
    for (const name of includesOf(text).filter((each) => isCodeName(each) && !BUILT_IN.test(each))) {
      const found = [dirname(file), ...near(HEADER_FOLDERS)].map((folder) => resolve(folder, name)).find(isFile);
      if (!found || seen.has(found)) continue;
      take(found, name);
      const stem = baseName(found).replace(/\.\w+$/, '');
      const sources = [dirname(found), ...near(SOURCE_FOLDERS)].flatMap((folder) =>
        SOURCE_ENDINGS.map((ending) => resolve(folder, stem + ending)),
      );
      for (const source of sources)
        if (!seen.has(source) && isFile(source) && !hasMain(read(source))) take(source, baseName(source));
    }
  }

  const text = read(path);
  follow(path, text);
  return cudaExperiment(text, Object.fromEntries(files));
}

/** A CUDA program with further files: code, and data for it to open. */
export function withProgramFiles(experiment: Experiment, files: GivenFile[]): Experiment {
  const { main, headers, attachments } = sortProgramFiles(files);
  if (main) throw new Refusal(`${main.name} has a main. Run that file, and attach the others.`);
  return {
    ...experiment,
    params: { ...experiment.params, headers: { ...(experiment.params?.headers as object), ...headers } },
    attachments: { ...experiment.attachments, ...attachments },
  };
}
