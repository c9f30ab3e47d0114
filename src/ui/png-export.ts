import { colour } from './theme';

const SCALE = 2;
const MARGIN = 20;
const LINE = 22;

/** A copy that needs no style sheet, in which canvases have become images. */
function standalone(element: HTMLElement): HTMLElement {
  const copy = element.cloneNode(true) as HTMLElement;
  const copies = [copy, ...copy.querySelectorAll<HTMLElement>('*')];
  const names = [...getComputedStyle(element)].filter((name) => !name.startsWith('--'));
  [element, ...element.querySelectorAll('*')].forEach((original, index) => {
    let twin = copies[index];
    if (original instanceof HTMLCanvasElement) {
      twin = Object.assign(new Image(), { src: original.toDataURL() });
      copies[index].replaceWith(twin);
    }
    if (original instanceof HTMLInputElement) twin.setAttribute('value', original.value);
    if (original instanceof HTMLOptionElement) twin.toggleAttribute('selected', original.selected);
    const style = getComputedStyle(original);
    twin.setAttribute('style', names.map((name) => `${name}:${style.getPropertyValue(name)}`).join(';'));
    if (original.matches('button.quiet')) twin.style.visibility = 'hidden';
  });
  return copy;
}

/** A part of the page as it looks now, below a few lines of which the first is a heading. */
export async function toPng(element: HTMLElement, lines: string[]): Promise<Blob> {
  const { offsetWidth: width, offsetHeight: height } = element;
  const markup = new XMLSerializer().serializeToString(standalone(element));
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}"><foreignObject width="100%" height="100%">${markup}</foreignObject></svg>`;
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await image.decode();
  const top = MARGIN + (lines.length + 0.5) * LINE;
  const canvas = new OffscreenCanvas((width + 2 * MARGIN) * SCALE, (top + height + MARGIN) * SCALE);
  const context = canvas.getContext('2d')!;
  context.fillStyle = colour('surface');
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.scale(SCALE, SCALE);
  lines.forEach((line, index) => {
    context.font = `${index ? '13px' : '600 17px'} ${getComputedStyle(element).fontFamily}`;
    context.fillStyle = colour(index ? 'muted' : 'text');
    context.fillText(line, MARGIN, MARGIN + (index + 0.7) * LINE, width);
  });
  context.drawImage(image, MARGIN, top, width, height);
  return canvas.convertToBlob();
}
