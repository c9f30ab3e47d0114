/** A path without its folders, whichever slash parts them. */
export function baseName(path: string): string {
  return path.slice(path.search(/[^/\\]*$/));
}
