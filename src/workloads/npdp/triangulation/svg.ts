import { SVGPathData } from 'svg-pathdata';
import { Refusal, quote } from '../../../input/refusal';
import type { Point } from './geometry';
import type { Drawing } from './polygon';

/** An affine map, in the order of SVG's `matrix(a b c d e f)`. */
type Affine = [number, number, number, number, number, number];

const IDENTITY: Affine = [1, 0, 0, 1, 0, 0];

/** As in SVG, a sign or a second point may stand for the separator too: `10.5.5-2` is three numbers. */
function readNumbers(text: string): number[] {
  return (text.match(/[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?(?![^\s,.+-])|[^\s,]+/gi) ?? []).map((word) => {
    if (Number.isFinite(Number(word))) return Number(word);
    throw new Refusal(`${quote(word)} is not a number.`);
  });
}

/** A list of numbers, taken in pairs. */
export function readPoints(text: string): Point[] {
  const numbers = readNumbers(text);
  if (numbers.length % 2) throw new Refusal(`There are ${numbers.length} numbers, so one point lacks a coordinate.`);
  return Array.from({ length: numbers.length / 2 }, (_, at) => [numbers[2 * at], numbers[2 * at + 1]]);
}

function commandsOf(path: string): SVGPathData['commands'] {
  try {
    return new SVGPathData(path).toAbs().normalizeHVZ(false).commands;
  } catch (error) {
    throw new Refusal(`The path is not valid: ${(error as Error).message.slice(0, 200)}`);
  }
}

function readPath(path: string): Point[][] {
  const rings: Point[][] = [];
  for (const command of commandsOf(path)) {
    if (command.type === SVGPathData.CLOSE_PATH) continue;
    if (command.type === SVGPathData.MOVE_TO) rings.push([]);
    else if (command.type !== SVGPathData.LINE_TO)
      throw new Refusal('The path has curves. Flatten them to straight lines first.');
    rings.at(-1)?.push([command.x, command.y]);
  }
  return rings;
}

function multiply([a, b, c, d, e, f]: Affine, [g, h, i, j, k, l]: Affine): Affine {
  return [a * g + c * h, b * g + d * h, a * i + c * j, b * i + d * j, a * k + c * l + e, b * k + d * l + f];
}

function matrixOf(kind: string, numbers: number[]): Affine {
  const [first = 0, x = 0, y = 0] = numbers;
  const angle = (first * Math.PI) / 180;
  const [cos, sin, tan] = [Math.cos(angle), Math.sin(angle), Math.tan(angle)];
  if (kind === 'matrix' && numbers.length === 6) return numbers as Affine;
  if (kind === 'translate') return [1, 0, 0, 1, first, x];
  if (kind === 'scale') return [first, 0, 0, numbers[1] ?? first, 0, 0];
  if (kind === 'rotate') return multiply([cos, sin, -sin, cos, x, y], [1, 0, 0, 1, -x, -y]);
  if (kind === 'skewX') return [1, 0, tan, 1, 0, 0];
  if (kind === 'skewY') return [1, tan, 0, 1, 0, 0];
  throw new Refusal(`The SVG's transform ${quote(`${kind}(${numbers.join(' ')})`)} is not valid.`);
}

function attributeOf(tag: string, name: string): string | undefined {
  const [, double, single] = new RegExp(`(?:^|\\s)${name}\\s*=\\s*(?:"([^"]*)"|'([^']*)')`).exec(tag) ?? [];
  return double ?? single;
}

/** The `points` of a polygon or polyline, or a path of straight lines, with the transforms of its groups applied. */
export function readSvg(original: string): Drawing {
  const text = original.replace(/<!--[^]*?(-->|$)/g, '');
  if (/[\s;"'{]transform\s*:[^;"'}]{0,200}(matrix|scale|skew)/.test(text))
    throw new Refusal('A style of the SVG scales or skews its shapes. Apply its transforms first.');
  const polygons: Point[][][] = [];
  const groups: Affine[] = [];
  for (const [tag] of text.matchAll(/[^<>]+/g)) {
    if (/^\/g\s*$/.test(tag)) groups.pop();
    let matrix = groups.at(-1) ?? IDENTITY;
    for (const [, kind, numbers] of attributeOf(tag, 'transform')?.matchAll(/(\w{1,9})\s*\(([^()]*)\)/g) ?? [])
      matrix = multiply(matrix, matrixOf(kind, readNumbers(numbers)));
    if (/^g(\s|$)/.test(tag) && !tag.endsWith('/')) groups.push(matrix);
    const [path, points] = [attributeOf(tag, 'd'), attributeOf(tag, 'points')];
    const rings = path !== undefined ? readPath(path) : points !== undefined ? [readPoints(points)] : undefined;
    const [a, b, c, d, e, f] = matrix;
    if (rings) polygons.push(rings.map((ring) => ring.map(([x, y]) => [a * x + c * y + e, b * x + d * y + f])));
  }
  return { polygons, yDown: true, notes: [] };
}
