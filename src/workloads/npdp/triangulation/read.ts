import { wktToGeoJSON } from '@terraformer/wkt';
import { checkJson } from '../../../input/json';
import { holdsMoreThan } from '../../../input/lines';
import { Refusal, quote } from '../../../input/refusal';
import { normalizeLines, openTable } from '../../../input/table';
import { MOST_POINTS } from '../template/ladder';
import type { Point } from './geometry';
import { type Drawing, TOO_MANY } from './polygon';
import { readPoints, readSvg } from './svg';

const DEEPEST = 12;
const AXIS_NAMES = [/^(x|lon|lng|long|longitude|east|easting)$/, /^(y|lat|latitude|north|northing)$/];

function axisOf(name: string): number {
  const words = name.toLowerCase().split(/[^a-z]+/);
  return AXIS_NAMES.findIndex((names) => words.some((word) => names.test(word)));
}

function asPoint(value: unknown): Point | undefined {
  if (typeof value !== 'object' || !value) return undefined;
  const named = (axis: number): unknown => Object.entries(value).find(([key]) => axisOf(key) === axis)?.[1];
  const given = Array.isArray(value) ? value.slice(0, 2) : [named(0), named(1)];
  const point = given.map((each) => (typeof each === 'string' && each.trim() ? Number(each) : each));
  return point.length === 2 && point.every(Number.isFinite) ? (point as Point) : undefined;
}

/** GeoJSON, or bare lists: a ring of points, a list of rings, or a list of those. */
function polygonsIn(value: unknown, depth = 0): Point[][][] {
  if (typeof value !== 'object' || !value || depth > DEEPEST) return [];
  if (!Array.isArray(value)) {
    const { type, features, geometries, geometry, coordinates, points, vertices } = value as Record<string, unknown>;
    if (type === 'MultiPoint') return [];
    return polygonsIn(features ?? geometries ?? geometry ?? coordinates ?? points ?? vertices, depth + 1);
  }
  if (value.some(asPoint)) {
    const ring = value.map(asPoint);
    const broken = ring.indexOf(undefined);
    if (broken >= 0) throw new Refusal(`Point ${broken + 1} of a ring is not a pair of numbers.`);
    return [[ring as Point[]]];
  }
  const inside = value.flatMap((member) => polygonsIn(member, depth + 1));
  return Array.isArray(value[0]) && asPoint(value[0][0]) ? [inside.flat()] : inside;
}

function parseWith(parse: (text: string) => unknown, format: string, text: string): unknown {
  try {
    return parse(text);
  } catch (error) {
    throw new Refusal(`This is not valid ${format}: ${(error as Error).message.slice(0, 200)}`);
  }
}

/** Each geometry up to the end of its brackets, so that it may follow an SRID or stand in a table's cell. */
function readWkt(text: string): Point[][][] {
  return [...text.matchAll(/(?:MULTI)?(?:POLYGON|LINESTRING)\s*(?:(?:ZM?|M)\s*)?\([\d\s,.()e+-]*/gi)].flatMap(
    ([found]) => {
      let [depth, end] = [0, found.indexOf('(')];
      do depth += Number(found[end] === '(') - Number(found[end] === ')');
      while (++end < found.length && depth);
      if (found.split(',').length > 2 * MOST_POINTS) throw new Refusal(TOO_MANY);
      return polygonsIn(parseWith(wktToGeoJSON, 'WKT', found.slice(0, end).toUpperCase().replace(/\s+/g, ' ')));
    },
  );
}

function readTable(text: string): Drawing {
  const table = openTable(text);
  const rows: { cells: string[]; line: number }[] = [];
  table.rows((cells, line) => {
    if (rows.push({ cells, line }) > 2 * MOST_POINTS) throw new Refusal(TOO_MANY);
  });
  let columns = [0, 1].map((axis) => table.header?.findIndex((name) => axisOf(name) === axis) ?? -1);
  if (columns.includes(-1)) {
    columns = Array.from({ length: table.width }, (_, column) => column);
    if (columns.length > 2)
      columns = columns.filter((column) => rows.some(({ cells, line }) => table.plain(cells[column], line)));
    const counts = rows.every(({ cells }, at) => Number(cells[columns[0]]) === Number(rows[0].cells[columns[0]]) + at);
    if (columns.length === 3 && counts) columns.shift();
    if (columns.length !== 2) {
      throw new Refusal(
        `A polygon needs two columns of numbers, and this has ${columns.length}. Name them x and y in a first row.`,
      );
    }
  }
  const ring = rows.map(
    ({ cells, line }) =>
      columns.map((column) => {
        const value = Number(table.plain(cells[column], line));
        if (Number.isFinite(value)) return value;
        throw new Refusal(cells[column] ? `${quote(cells[column])} is not a number.` : 'a coordinate is missing.', {
          line,
        });
      }) as Point,
  );
  return { polygons: [[ring]], notes: table.notes };
}

/** Tells the format by the text, since a pasted polygon has no file name. */
export function readDrawing(original: string): Drawing {
  if (holdsMoreThan(original, MOST_POINTS)) throw new Refusal(`The file is too large. ${TOO_MANY}`);
  const whole = normalizeLines(original);
  // A paste may bring a code fence or a comment with it.
  const text = whole.replace(/^(```|\/\/).*/gm, '').trim();
  if (/^[[{]/.test(text))
    return { polygons: polygonsIn(parseWith(JSON.parse, 'JSON', checkJson(text, 'The file'))), notes: [] };
  if (text.startsWith('<') || /^points\s*=/.test(text)) return readSvg(text);
  if (/(POLYGON|LINESTRING)\s*(?:(?:ZM?|M)\s*)?\([\s(]*[-+.\d]/i.test(text))
    return { polygons: readWkt(text), notes: [] };
  // One line of numbers, or lines of several x,y pairs, as in an SVG's points.
  if (/^[\d\s,.e+-]+$/i.test(text) && (!text.includes('\n') || /^([^\s,]+,[^\s,]+ +){2}[^\s,]+,/.test(text))) {
    return { polygons: [[readPoints(text)]], notes: [] };
  }
  if (/^\(\s*[-+.\d]/.test(text)) return { polygons: [[readPoints(text.replace(/[()]/g, ' '))]], notes: [] };
  return readTable(whole);
}
