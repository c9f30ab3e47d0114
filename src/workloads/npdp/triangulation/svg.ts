import { SVGPathData } from 'svg-pathdata';
import { Refusal, quote } from '../../../input/refusal';
import type { Point } from './geometry';
import type { Drawing } from './polygon';

/** A list of numbers, taken in pairs. As in SVG, a minus sign may stand for the separator too. */
export function readPoints(text: string): Point[] {
  const numbers = (text.replace(/(?<=[\d.])-/g, ' -').match(/[^\s,]+/g) ?? []).map((word) => {
    if (Number.isFinite(Number(word))) return Number(word);
    throw new Refusal(`${quote(word)} is not a number.`);
  });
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

/** The `points` of a polygon or polyline, or a path of straight lines. */
export function readSvg(original: string): Drawing {
  const text = original.replace(/<!--[^]*?(-->|$)/g, '');
  if (/\b(matrix|scale|skew[XY])\s*\(/.test(text)) {
    throw new Refusal('The SVG scales or skews its shapes, which changes their lengths. Apply its transforms first.');
  }
  const polygons = [...text.matchAll(/(?:^|\s)(points|d)\s*=\s*(?:"([^"]*)"|'([^']*)')/g)].map(
    ([, name, double, single]) => (name === 'd' ? readPath(double ?? single) : [readPoints(double ?? single)]),
  );
  return { polygons, yDown: true, notes: [] };
}
