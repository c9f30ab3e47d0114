// PNG and JPEG. Libraries decode them, and not the browser, so that every computer gets the same pixels.
import { convertIndexedToRgb, decode as decodePng, hasPngSignature } from 'fast-png';
import { Unzlib } from 'fflate';
import { decode as decodeJpeg } from 'jpeg-js';
import { formatCount } from '../format/units';
import { Refusal } from './refusal';

const MAX_PIXELS = 2 ** 26;
const SIGNATURE_BYTES = 8;
/** Deflate expands at most 1,032 times, so a piece of this size cannot overshoot by much. */
const INFLATE_PIECE = 2 ** 14;
const ORIENTATION_TAG = 0x112;

export interface Image {
  width: number;
  height: number;
  /** Row by row, each packed as RGBA with red lowest. */
  pixels: Uint32Array;
  notes: string[];
}

export function packPixel(red: number, green: number, blue: number, alpha = 255): number {
  return (red | (green << 8) | (blue << 16) | (alpha << 24)) >>> 0;
}

/** Only the chunks that make the pixels, once it is clear that they unpack to no more than those. */
function checkedPng(bytes: Uint8Array): Uint8Array {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const [width, height] = [view.getUint32(16), view.getUint32(20)];
  if (width * height > MAX_PIXELS) throw new Refusal(`It has more than ${formatCount(MAX_PIXELS)} pixels.`);
  // At most 8 bytes a pixel, and a byte for each row of each interlaced pass.
  let room = (8 * width + 7) * height;
  const inflater = new Unzlib((piece) => {
    if ((room -= piece.length) < 0) throw new Error('it has more data than pixels');
  });
  const kept = new Uint8Array(bytes);
  let length = SIGNATURE_BYTES;
  for (let at = SIGNATURE_BYTES, type = ''; type !== 'IEND';) {
    const chunk = bytes.subarray(at, (at += 12 + view.getUint32(at)));
    type = String.fromCharCode(...chunk.subarray(4, 8));
    if (!/^(PLTE|tRNS|IDAT|IEND)$/.test(type) && length > SIGNATURE_BYTES) continue;
    const data = type === 'IDAT' ? chunk.subarray(8, -4) : new Uint8Array();
    for (let done = 0; done < data.length; done += INFLATE_PIECE)
      inflater.push(data.subarray(done, done + INFLATE_PIECE));
    kept.set(chunk, length);
    length += chunk.length;
  }
  return kept.subarray(0, length);
}

function readPng(bytes: Uint8Array): Image {
  const png = decodePng(checkedPng(bytes), { checkCrc: true });
  const { width, height, palette, transparency } = png;
  if (bytes[28] && png.depth < 8)
    throw new Refusal('It is interlaced and has few colours. Save it again without interlacing.');
  const [data, channels, depth] = palette
    ? [convertIndexedToRgb(png), palette[0].length, 8]
    : [png.data, png.channels, png.depth];
  const rowBits = 8 * Math.ceil((width * depth) / 8);
  const sampleAt = (pixel: number, channel: number): number => {
    if (depth >= 8) return data[pixel * channels + channel];
    const bit = Math.floor(pixel / width) * rowBits + (pixel % width) * depth;
    return (data[bit >> 3] >> (8 - depth - (bit & 7))) & (2 ** depth - 1);
  };
  const scale = 255 / (2 ** depth - 1);
  const byteAt = (pixel: number, channel: number): number => Math.round(sampleAt(pixel, channel) * scale);
  const [green, blue] = channels < 3 ? [0, 0] : [1, 2];
  const pixels = new Uint32Array(width * height);
  for (let pixel = 0; pixel < pixels.length; pixel++) {
    const isClear = transparency?.every((value, channel) => value === sampleAt(pixel, channel));
    const alpha = channels % 2 ? (isClear ? 0 : 255) : byteAt(pixel, channels - 1);
    pixels[pixel] = packPixel(byteAt(pixel, 0), byteAt(pixel, green), byteAt(pixel, blue), alpha);
  }
  return { width, height, pixels, notes: depth > 8 ? ['Its 16 bits a channel were rounded to 8.'] : [] };
}

/** How a camera was held, from 1 to 8. The TIFF data starts after one byte. */
function orientationOf(exif: Uint8Array | undefined): number {
  if (!exif || exif.length < 9) return 1;
  const view = new DataView(exif.buffer, exif.byteOffset + 1, exif.length - 1);
  const little = view.getUint8(0) === 0x49;
  const directory = view.getUint32(4, little);
  for (let at = directory + 2; at + 12 <= view.byteLength; at += 12) {
    if (at >= directory + 12 * view.getUint16(directory, little)) break;
    if (view.getUint16(at, little) === ORIENTATION_TAG) return view.getUint16(at + 8, little);
  }
  return 1;
}

function upright(image: Image, orientation: number): Image {
  if (orientation < 2 || orientation > 8) return image;
  const turned = orientation > 4;
  const [width, height] = turned ? [image.height, image.width] : [image.width, image.height];
  const [flipsX, flipsY] = [[2, 3, 7, 8].includes(orientation), [3, 4, 6, 7].includes(orientation)];
  const pixels = image.pixels.map((_, index) => {
    const [column, row] = [index % width, Math.floor(index / width)];
    const [x, y] = turned ? [row, column] : [column, row];
    return image.pixels[(flipsY ? image.height - 1 - y : y) * image.width + (flipsX ? image.width - 1 - x : x)];
  });
  return { ...image, width, height, pixels };
}

function readJpeg(bytes: Uint8Array): Image {
  const options = {
    useTArray: true,
    tolerantDecoding: false,
    maxResolutionInMP: MAX_PIXELS / 1e6,
    maxMemoryUsageInMB: 2000,
  } as const;
  const jpeg = decodeJpeg(bytes, options);
  const image = { width: jpeg.width, height: jpeg.height, pixels: new Uint32Array(jpeg.data.buffer), notes: [] };
  return upright(image, orientationOf((jpeg as { exifBuffer?: Uint8Array }).exifBuffer));
}

/** Nothing for bytes that are neither PNG nor JPEG. */
export function readImage(bytes: Uint8Array): Image | undefined {
  const read = hasPngSignature(bytes) ? readPng : bytes[0] === 0xff && bytes[1] === 0xd8 ? readJpeg : undefined;
  try {
    const image = read?.(bytes);
    if (image?.pixels.length === 0) throw new Error('it has no pixels');
    return image;
  } catch (error) {
    if (error instanceof Refusal) throw error;
    const why = error instanceof RangeError ? 'it is cut short' : (error as Error).message;
    throw new Refusal(`This image cannot be read (${why}). Save it again as PNG or JPEG.`);
  }
}
