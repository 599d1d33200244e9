import sharp from 'sharp';

export interface PreparedImage {
  png: Buffer;
  width: number;
  height: number;
}

const WIDEST_PIXELS = 2000;

/** Each image as a PNG, which both formats take. One that cannot be read is left out, and becomes a marked gap. */
export async function prepareImages(paths: Record<string, string>): Promise<Map<string, PreparedImage>> {
  const images = new Map<string, PreparedImage>();
  for (const [key, path] of Object.entries(paths)) {
    const converted = await sharp(path)
      .resize({ width: WIDEST_PIXELS, height: WIDEST_PIXELS * 2, fit: 'inside', withoutEnlargement: true })
      .png()
      .toBuffer({ resolveWithObject: true })
      .catch(() => undefined);
    if (converted) images.set(key, { png: converted.data, width: converted.info.width, height: converted.info.height });
  }
  return images;
}

export const missingImageText = (caption: string): string => `[Image not available${caption ? `: ${caption}` : ''}]`;

/** An image's size in points: as on a screen, but within the page's text area. */
export function sizeOnPage({ width, height }: PreparedImage): { width: number; height: number } {
  const scale = Math.min(0.75, 450 / width, 520 / height);
  return { width: width * scale, height: height * scale };
}
