import { colour } from './theme';

const PAINT = [
  'fill',
  'stroke',
  'stroke-width',
  'stroke-dasharray',
  'opacity',
  'fill-opacity',
  'font-size',
  'font-family',
  'font-weight',
];
const LEGEND_ROW = 18;
const MARKS: Record<string, string> = { dots: '●', ring: '○', dashed: '╌' };

export interface LegendEntry {
  label: string;
  colour: string;
  /** How its series is drawn, where not as a plain line. */
  mark?: string;
}

/** An SVG element as a file that stands alone: its colours resolved, on the page's background, above its legend. */
export function standaloneSvg(svg: SVGSVGElement, legend: LegendEntry[] = []): string {
  const copy = svg.cloneNode(true) as SVGSVGElement;
  const originals = svg.querySelectorAll('*');
  copy.querySelectorAll('*').forEach((element, index) => {
    const style = getComputedStyle(originals[index]);
    element.removeAttribute('style');
    for (const name of PAINT) element.setAttribute(name, style.getPropertyValue(name));
  });
  const { width, height } = svg.viewBox.baseVal;
  const whole = height + legend.length * LEGEND_ROW;
  copy.setAttribute('viewBox', `0 0 ${width} ${whole}`);
  copy.setAttribute('width', String(width));
  copy.setAttribute('height', String(whole));
  copy.setAttribute('style', `background: ${colour('surface')}`);
  legend.forEach((entry, index) => {
    const text = document.createElementNS(svg.namespaceURI, 'text');
    const fill = entry.colour.replace(/var\(--(.*)\)/, (_, token: string) => colour(token));
    const attributes = {
      x: 60,
      y: height + (index + 0.6) * LEGEND_ROW,
      fill,
      'font-size': 12,
      'font-family': 'sans-serif',
    };
    for (const [name, value] of Object.entries(attributes)) text.setAttribute(name, String(value));
    text.textContent = `${MARKS[entry.mark ?? ''] ?? '━'} ${entry.label}`;
    copy.append(text);
  });
  return new XMLSerializer().serializeToString(copy);
}
