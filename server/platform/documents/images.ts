import { readFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { crc32 } from 'node:zlib';

/** An 8-bit RGB PNG or JPEG without transparency, whose bytes both formats can take as they are. */
export interface PreparedImage {
  path: string;
  type: 'png' | 'jpeg';
  width: number;
  height: number;
  /** Of a picture that is too tall to be read on one page: its pieces, from the top. */
  slices?: PreparedImage[];
}
export type PreparedImages = Map<string, PreparedImage>;

const WIDEST_PIXELS = 2000;
const TALLEST_PIXELS = 16_000;
const MOST_SLICES = 12;
/** The text's width on A4. */
const USUAL_ROOM = 465;
const TALLEST_POINTS = 520;
const PNG_SIGNATURE = Buffer.from('89504e470d0a1a0a', 'hex');
/** Depth 8, RGB, and the default compression, filter and interlacing. */
const PLAIN_RGB = Buffer.from([8, 2, 0, 0, 0]);
/** Markers. The frames are baseline and progressive, and the tables those for quantizing and for Huffman codes. */
const JPEG = { start: 0xffd8, end: 0xffd9, scan: 0xffda, frames: [0xffc0, 0xffc2], tables: [0xffdb, 0xffc4] };

/** The chunks of a PNG, or none if it is cut off or a checksum is wrong. */
function pngChunks(bytes: Buffer): { name: string; data: Buffer }[] {
  const chunks = [];
  if (!bytes.subarray(0, 8).equals(PNG_SIGNATURE)) return [];
  for (let at = 8; at + 12 <= bytes.length;) {
    const end = at + 8 + bytes.readUInt32BE(at);
    if (end + 4 > bytes.length || crc32(bytes.subarray(at + 4, end)) !== bytes.readUInt32BE(end)) return [];
    const name = bytes.toString('latin1', at + 4, at + 8);
    if (name === 'IEND') return chunks;
    chunks.push({ name, data: bytes.subarray(at + 8, end) });
    at = end + 4;
  }
  return [];
}

type Size = Pick<PreparedImage, 'width' | 'height'>;

function sizeOfPlainPng(bytes: Buffer): Size | undefined {
  const [head, ...chunks] = pngChunks(bytes);
  if (!head?.data.subarray(8).equals(PLAIN_RGB) || chunks.some(({ name }) => name === 'tRNS')) return undefined;
  return { width: head.data.readUInt32BE(0), height: head.data.readUInt32BE(4) };
}

/** Plain is whole, in three channels of 8 bits, and without metadata, which could hold a profile or a thumbnail. */
function sizeOfPlainJpeg(bytes: Buffer): Size | undefined {
  if (bytes.readUInt16BE(0) !== JPEG.start || bytes.readUInt16BE(bytes.length - 2) !== JPEG.end) return undefined;
  let size: Size | undefined;
  for (let at = 2; ; at += 2 + bytes.readUInt16BE(at + 2)) {
    const marker = bytes.readUInt16BE(at);
    if (marker === JPEG.scan) return size;
    if (JPEG.frames.includes(marker) && bytes[at + 4] === 8 && bytes[at + 9] === 3)
      size = { width: bytes.readUInt16BE(at + 7), height: bytes.readUInt16BE(at + 5) };
    else if (!JPEG.tables.includes(marker)) return undefined;
  }
}

/** Decoding would be most of a long report's time, and an image that is already as both formats take it needs none. */
function asItIs(path: string, bytes: Buffer): PreparedImage | undefined {
  const png = sizeOfPlainPng(bytes);
  const size = png ?? sizeOfPlainJpeg(bytes);
  const fits = size && size.width <= WIDEST_PIXELS && size.height <= TALLEST_PIXELS;
  return fits ? { path, type: png ? 'png' : 'jpeg', ...size } : undefined;
}

async function converted(bytes: Buffer, target: string): Promise<PreparedImage> {
  const { default: sharp } = await import('sharp');
  sharp.cache(false);
  const type = (await sharp(bytes).metadata()).format === 'jpeg' ? 'jpeg' : 'png';
  const { data, info } = await sharp(bytes)
    .resize({ width: WIDEST_PIXELS, height: TALLEST_PIXELS, fit: 'inside', withoutEnlargement: true })
    .flatten({ background: '#FFFFFF' })
    .toColourspace('srgb')
    .toFormat(type, type === 'jpeg' ? { quality: 92, chromaSubsampling: '4:4:4' } : {})
    .toBuffer({ resolveWithObject: true });
  await writeFile(target, data);
  return { path: target, type, width: info.width, height: info.height };
}

/** A phone's screen is about twice as tall as wide, and is read well at a phone's size. */
function sliceCount({ width, height }: PreparedImage): number {
  const pages = (height * Math.min(0.75, USUAL_ROOM / width)) / TALLEST_POINTS;
  const isPhone = height > width * 1.95 && height < width * 2.25;
  return pages < 1.65 || isPhone ? 1 : Math.min(MOST_SLICES, Math.round(pages));
}

export async function withSlices(image: PreparedImage, target: string): Promise<PreparedImage> {
  const count = sliceCount(image);
  if (count === 1) return image;
  const { default: sharp } = await import('sharp');
  const slices: PreparedImage[] = [];
  const edge = (index: number): number => Math.round((image.height * index) / count);
  for (let index = 0; index < count; index += 1) {
    const area = { left: 0, top: edge(index), width: image.width, height: edge(index + 1) - edge(index) };
    slices.push(await converted(await sharp(image.path).extract(area).toBuffer(), `${target}-${index}`));
  }
  return { ...image, slices };
}

/** Undefined for a file that is missing or damaged. One that needs converting is written to `target`. */
export async function prepareImage(path: string, target: string): Promise<PreparedImage | undefined> {
  try {
    const bytes = readFileSync(path);
    return asItIs(path, bytes) ?? (await converted(bytes, target));
  } catch {
    return undefined;
  }
}

/** An image's size in points: as on a screen, but within the room that it has. */
export function sizeOnPage(
  { width, height }: PreparedImage,
  room: number,
  percent?: number,
): { width: number; height: number } {
  const scale = Math.min(percent ? (room * percent) / 100 / width : 0.75, room / width, TALLEST_POINTS / height);
  return { width: width * scale, height: height * scale };
}

/** Its compressed pixels, as a PDF holds them. */
export function pixelsOf({ path, type }: PreparedImage): Buffer {
  const bytes = readFileSync(path);
  return type === 'jpeg'
    ? bytes
    : Buffer.concat(pngChunks(bytes).flatMap(({ name, data }) => (name === 'IDAT' ? data : [])));
}

/** A letterhead lies at the top of the page, as wide as the paper. The text starts under a strip, and within a whole sheet. */
export function topMarginUnder(letterhead: PreparedImage | undefined, pageWidth: number): number {
  const height = letterhead ? (pageWidth * letterhead.height) / letterhead.width : 0;
  return height > 220 ? 110 : Math.max(72, height + 24);
}
