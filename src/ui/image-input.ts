import type { InputFile } from '../workloads/workload';

/** A chosen image is scaled down to this many pixels a side, so that drafts and files stay small. */
const MAX_INPUT_SIDE = 1024;

/** Plain PGM and PPM are text already. */
export function isImage({ type }: File): boolean {
  return type.startsWith('image/') && !type.includes('portable');
}

/** Any image that the browser can decode, as plain PPM: an experiment's input is text. */
export async function imageAsInput(file: File): Promise<InputFile> {
  const bitmap = await createImageBitmap(file).catch(() => {
    throw new Error(`${file.name} is not an image that this browser can read. Save it as PNG or JPEG.`);
  });
  const scale = Math.min(1, MAX_INPUT_SIDE / Math.max(bitmap.width, bitmap.height));
  const [width, height] = [bitmap.width, bitmap.height].map((side) => Math.max(1, Math.round(side * scale)));
  const context = new OffscreenCanvas(width, height).getContext('2d')!;
  context.fillStyle = 'white';
  context.fillRect(0, 0, width, height);
  context.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  const { data } = context.getImageData(0, 0, width, height);
  const rows = Array.from({ length: height }, (_, y) =>
    data
      .subarray(4 * y * width, 4 * (y + 1) * width)
      .filter((__, k) => k % 4 < 3)
      .join(' '),
  );
  return { name: `${file.name.replace(/\.\w+$/, '')}.ppm`, text: `P3\n${width} ${height}\n255\n${rows.join('\n')}\n` };
}
