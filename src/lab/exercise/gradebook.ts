import Papa from 'papaparse';
import { checkText } from '../../input/lines';
import { Refusal, quote } from '../../input/refusal';
import { decodeText } from '../../input/text';

// Canvas's gradebook export and Moodle's offline grading worksheet. Both go back into the system that wrote them,
// so every row and cell is kept as it came, with no trimming and no guessing at titles or totals.

export interface GradebookStudent {
  /** The place in `rows`. */
  row: number;
  name: string;
  /** Canvas's user id, or Moodle's participant number. */
  id: string;
  /** What else stands for the student: a student number, a login, an email address and, in Moodle, the group. */
  aliases: string[];
}

export interface Assignment {
  column: number;
  /** As the file has it. In Canvas it ends in the assignment's id. */
  heading: string;
  /** The most points, as written. */
  outOf: string;
}

export interface Gradebook {
  system: 'canvas' | 'moodle';
  rows: string[][];
  students: GradebookStudent[];
  assignments: Assignment[];
  /** The columns that students can write in, and that the import does not read. */
  studentColumns: number[];
  format: { delimiter: string; newline: string; byteOrderMark: boolean };
}

type ColumnRoles = Pick<Gradebook, 'system' | 'students' | 'assignments' | 'studentColumns'>;

const CANVAS_ASSIGNMENT = / \(\d+\)$/;
/** "(read only)", in any language. */
const READ_ONLY = /^\s*\(/;
const CANVAS_ALIAS = /^(SIS (User|Login) ID|Integration ID)$/;
/** "Participant 4711", in any language. */
const MOODLE_IDENTIFIER = /^\D+(\d+)$/;
const POINTS = /^\d+([.,\s]\d+)*$/;

function canvasLayout([header, ...body]: string[][]): ColumnRoles | undefined {
  const headings = header.map((cell) => cell.trim());
  const idColumn = headings[0] === 'LastName' ? 2 : 1;
  if (!/Student|LastName/.test(headings[0]) || headings[idColumn] !== 'ID' || !headings.includes('Section'))
    return undefined;
  const possible = body.find(([first]) => first.includes('Points Possible')) ?? [];
  const students = body.flatMap((cells, at) => {
    const id = /^\s*(\d+)/.exec(cells[idColumn] ?? '')?.[1];
    const aliases = cells.filter((_, column) => CANVAS_ALIAS.test(headings[column]));
    return id ? [{ row: at + 1, id, name: cells.slice(0, idColumn).join(', '), aliases }] : [];
  });
  const assignments = headings.flatMap((heading, column) =>
    CANVAS_ASSIGNMENT.test(heading) && !READ_ONLY.test(possible[column] ?? '')
      ? [{ column, heading, outOf: possible[column]?.trim() ?? '' }]
      : [],
  );
  return { system: 'canvas', students, assignments, studentColumns: idColumn === 2 ? [0, 1] : [0] };
}

/** The headings are in the teacher's language. The grade is always just before the maximum, which every row repeats. */
function moodleLayout([header, ...body]: string[][], name: string): ColumnRoles | undefined {
  const filled = body.filter((cells) => cells.some((cell) => cell.trim()));
  if (!filled.length || !filled.every(([first]) => MOODLE_IDENTIFIER.test(first.trim()))) return undefined;
  if (header.includes('Scale'))
    throw new Refusal(`${name} is for an assignment that is graded on a scale. Set its grade type to Point in Moodle.`);
  const isMaximum = (column: number): boolean =>
    POINTS.test(filled[0][column]?.trim()) && filled.every((cells) => cells[column] === filled[0][column]);
  const named = header.findIndex((heading) => /^maximum grade$/i.test(heading.trim()));
  const maximum =
    named > 0 ? named : header.findLastIndex((_, column) => isMaximum(column) && /[.,]/.test(filled[0][column]));
  if (maximum < 3) return undefined;
  const grade = maximum - 1;
  // With anonymous submissions there are no names, and the status comes next.
  const isAnonymous = /^status$/i.test(header[1].trim());
  const students = body.flatMap((cells, at) => {
    const id = MOODLE_IDENTIFIER.exec(cells[0].trim())?.[1];
    const aliases = [cells[0], ...cells.slice(2, grade)];
    return id ? [{ row: at + 1, id, name: isAnonymous ? cells[0] : (cells[1] ?? ''), aliases }] : [];
  });
  // Feedback, which the import reads, comes last. What students typed as their submission comes before it.
  const feedback = header.findIndex((heading) => /feedback/i.test(heading));
  const studentColumns = [...header.keys()].filter(
    (column) => column > 0 && column !== grade && column < (feedback < 0 ? header.length - 1 : feedback),
  );
  const assignments = [{ column: grade, heading: header[grade], outOf: filled[0][maximum]?.trim() ?? '' }];
  return { system: 'moodle', students, assignments, studentColumns };
}

/** Rows may end in either way within one file, and a line break inside a cell stays as it is. */
function parseRows(text: string, delimiter: string): Pick<Papa.ParseResult<string[]>, 'data' | 'errors'> {
  const { data, errors } = Papa.parse<string[]>(text, { delimiter, newline: text.includes('\n') ? '\n' : '\r' });
  return { data: data.map((cells) => cells.with(-1, cells.at(-1)!.replace(/\r$/, ''))), errors };
}

function checkLayout({ system, students, assignments }: ColumnRoles, rows: string[][], name: string): void {
  const ragged = rows.findIndex((cells) => cells.length > rows[0].length);
  if (ragged >= 0) throw new Refusal(`${name}, row ${ragged + 1}: this row has more cells than the heading.`);
  if (!students.length) throw new Refusal(`${name} has no students.`);
  if (!assignments.length)
    throw new Refusal(`${name} has no assignment. Publish the assignment in Canvas, and export the gradebook again.`);
  const spoiled = assignments.find(({ outOf }) => (outOf || system === 'moodle') && !POINTS.test(outOf));
  if (spoiled)
    throw new Refusal(
      `${name}: the maximum of ${quote(spoiled.heading)} is ${quote(spoiled.outOf)}, which is no number.`,
    );
}

export function readGradebook(name: string, data: Uint8Array): Gradebook {
  const text = decodeText(data, name);
  checkText(text, name, '"CSV UTF-8"');
  for (const delimiter of [',', ';', '\t']) {
    const { data: rows, errors } = parseRows(text.replace(/(\r?\n|\r)$/, ''), delimiter);
    const layout = rows[0]?.length > 3 && (canvasLayout(rows) ?? moodleLayout(rows, name));
    if (!layout) continue;
    if (errors.length) throw new Refusal(`${name}, row ${errors[0].row! + 1}: a quotation mark is out of place.`);
    checkLayout(layout, rows, name);
    const newline = /^[^\n]*\r\n/.test(text) ? '\r\n' : '\n';
    return { ...layout, rows, format: { delimiter, newline, byteOrderMark: data[0] === 0xef } };
  }
  throw new Refusal(
    `${name} is not a gradebook as Canvas or Moodle exports it. In Canvas, use Grades, Export. In Moodle, turn on the assignment's offline grading worksheet, and download that.`,
  );
}

function findAssignment({ assignments }: Gradebook, title: string): Assignment | undefined {
  const plain = (text: string): string => text.trim().toLowerCase();
  const named = assignments.filter(({ heading }) =>
    [heading, heading.replace(CANVAS_ASSIGNMENT, '')].some((each) => plain(each) === plain(title)),
  );
  return named.length === 1 ? named[0] : undefined;
}

/** The one that has the exercise's title, or else the only one. */
export function defaultAssignment(gradebook: Gradebook, title: string): Assignment | undefined {
  const { assignments } = gradebook;
  return findAssignment(gradebook, title) ?? (assignments.length === 1 ? assignments[0] : undefined);
}

/** The one that `--assignment` names, or else the default. */
export function chooseAssignment(gradebook: Gradebook, title: string, asked?: string): Assignment {
  const assignment = asked === undefined ? defaultAssignment(gradebook, title) : findAssignment(gradebook, asked);
  if (assignment) return assignment;
  const choice = gradebook.assignments.map(({ heading }) => `"${heading}"`).join(', ');
  throw new Refusal(
    `The gradebook has no single assignment ${quote(asked ?? title)}. Give --assignment one of ${choice}.`,
  );
}
