/** Who a file or a row says that its work is from. */
export interface Sender {
  name?: string;
  /** Used only if neither this nor the work names anybody. */
  fallback: string;
  /** Canvas's user id, Moodle's participant number, or what a spreadsheet has for an id. */
  id?: string;
  /** The course system that gave the id. An id means nothing in another. */
  system?: 'canvas' | 'moodle';
  email?: string;
}

/** `<name>_<participant or group number>_assignsubmission_<kind>`. The default group has no number. */
const MOODLE = /^(.+?)(?:_(\d+))?_assignsubmission_/;
/** Canvas writes `<name>_[LATE_]<user id>_`, and then `<attachment id>_<file>`, `link.html` or `text.html`. */
const CANVAS_PAGE = /^([\p{L}\p{M}\p{N}_]*?)_(?:LATE_)?(\d+)_(?:link|text)\.html$/u;
const CANVAS_UPLOAD = /^([\p{L}\p{M}\p{N}_]*?)_(?:LATE_)?(\d+)_(\d+)_(?:(\d+)_)?./u;
const CANVAS_ANONYMOUS = /^(?:LATE_)?(anon_[A-Za-z\d]{5})_(?:\d+_.|(?:link|text)\.html$)/;
const MAX_GROUP_NUMBER = 99;

/**
 * Three numbers in a row are the end of a group's name and two ids (`team_2_104_9004_main.wgsl`), or two ids and the
 * start of a file's name. One assignment's attachment ids are close together, so another file's tells which.
 */
function endsGroupName(first: number, second: number, third: number, usualAttachment?: number): boolean {
  if (usualAttachment === undefined) return first <= MAX_GROUP_NUMBER;
  return Math.abs(third - usualAttachment) < Math.abs(second - usualAttachment);
}

function fromPart(part: string, usualAttachment?: number): Sender | undefined {
  const moodle = MOODLE.exec(part);
  if (moodle) return { system: 'moodle', id: moodle[2], name: moodle[1], fallback: moodle[1] };
  const anonymous = CANVAS_ANONYMOUS.exec(part)?.[1];
  if (anonymous) return { system: 'canvas', id: anonymous, fallback: anonymous };
  const [, name, first, second, third] = CANVAS_PAGE.exec(part) ?? CANVAS_UPLOAD.exec(part) ?? [];
  if (!first) return undefined;
  const isLate = part.startsWith(`${name}_LATE_`);
  return third && !isLate && endsGroupName(Number(first), Number(second), Number(third), usualAttachment)
    ? { system: 'canvas', id: second, fallback: `${name}_${first}` }
    : { system: 'canvas', id: first, fallback: name || first };
}

/** Reads the paths that Canvas and Moodle give the files in their ZIPs. Any other file goes by its path. */
export function sendersOf(paths: string[]): Sender[] {
  const attachments = paths
    .flatMap((path) => path.split('/'))
    .map((part) => CANVAS_UPLOAD.exec(part))
    .flatMap((match) => (match && !match[4] ? [Number(match[3])] : []))
    .sort((a, b) => a - b);
  const median = attachments.at(attachments.length / 2);
  // Files that all came in one ZIP need not have it in their names.
  const archive = /^[^/]+\.zip\//i.exec(paths[0] ?? '')?.[0] ?? '';
  const shared = paths.every((path) => path.startsWith(archive)) ? archive.length : 0;
  return paths.map((path) => {
    const parts = path.split('/');
    // Moodle's mark is the surer one. Canvas names a student's files and ZIPs, and never a folder.
    const named = parts.filter((part, at) => at === parts.length - 1 || /\.zip$/i.test(part));
    const candidates = [...parts.filter((part) => MOODLE.test(part)), ...named];
    return candidates.map((part) => fromPart(part, median)).find(Boolean) ?? { fallback: path.slice(shared) };
  });
}
