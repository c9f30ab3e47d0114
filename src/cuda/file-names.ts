import { baseName } from '../format/paths';

// A program's files are known by their names, without folders: a page gets no more than that.

const INCLUDE = /^\s*#\s*include\s*["<]([^">]+)[">]/gm;
const MAIN_FUNCTION = /^[ \t]*((__host__|signed|int|int32_t|void|auto)\s+)*main\s*\(/m;

/** The key of `files` that a path in a program's text means. */
export function findFile(files: Record<string, unknown>, path: string): string | undefined {
  return [path, baseName(path)].find((name) => Object.hasOwn(files, name));
}

export function includesOf(text: string): string[] {
  return Array.from(text.matchAll(INCLUDE), ([, name]) => name);
}

export function isSourceName(name: string): boolean {
  return /\.(cu|cpp|cc|c)$/i.test(name);
}

export function isCodeName(name: string): boolean {
  return isSourceName(name) || /\.(h|hpp|cuh|inl)$/i.test(name);
}

export function hasMain(text: string): boolean {
  return MAIN_FUNCTION.test(text);
}

/** The files that are compiled beside the main one: source files that no file includes. */
export function furtherSources(main: string, files: Record<string, string>): string[] {
  const included = new Set([main, ...Object.values(files)].flatMap(includesOf).map((name) => findFile(files, name)));
  return Object.keys(files).filter((name) => isSourceName(name) && !included.has(name));
}
