import { resolve } from 'node:path';
import sharp from 'sharp';

export interface Screenshot {
  type: 'png' | 'jpg';
  width: number;
  height: number;
  bytes: Buffer;
}

const SCROLL = 1000;
const SHADOW = 112;

/** A long page of text in a window, as RGBA. Each screenshot shows it scrolled to another place. */
async function pageOf(width: number, height: number, dpi: number, lineOf: () => string): Promise<Buffer> {
  const lines = Array.from({ length: Math.ceil(((height + SCROLL) * 3.6) / dpi) }, (_, line) =>
    line % 6 > 3 ? '' : `<span foreground="${['#1a1f29', '#0b57d0', '#a31515'][line % 3]}">${lineOf()}</span>`,
  );
  const font = { font: 'JetBrains Mono 10', fontfile: resolve('dist/fonts/JetBrainsMono_400Regular.ttf') };
  const text = { text: lines.join('\n'), ...font, dpi, spacing: Math.round(dpi / 20), rgba: true };
  const side = { width: Math.round(width / 7), height: height + SCROLL, channels: 3, background: '#e8ecf2' } as const;
  return sharp({ create: { width, height: height + SCROLL, channels: 4, background: '#fff' } })
    .composite([
      { input: { create: side }, left: 0, top: 0 },
      { input: { text }, left: Math.round(width / 6), top: 10 },
    ])
    .raw()
    .toBuffer();
}

/** Of ten: seven PNGs of 1280×720 with alpha, two JPEGs of 1920×1080, and a window 2,880 pixels wide with a clear margin. */
export async function screenshots(lineOf: () => string): Promise<(number: number) => Promise<Screenshot>> {
  const screen = async (width: number, height: number, dpi: number) => {
    const page = await pageOf(width, height, dpi, lineOf);
    return (number: number) =>
      sharp(page.subarray((number % SCROLL) * width * 4).subarray(0, width * height * 4), {
        raw: { width, height, channels: 4 },
      });
  };
  const [laptop, monitor] = [await screen(1280, 720, 96), await screen(1920, 1080, 120)];
  const retina = await screen(2880 - 2 * SHADOW, 1800 - 2 * SHADOW, 192);
  const margin = { top: SHADOW, right: SHADOW, bottom: SHADOW, left: SHADOW, background: '#0002' };

  return async (number) => {
    if (number % 10 === 0)
      return { type: 'png', width: 2880, height: 1800, bytes: await retina(number).extend(margin).png().toBuffer() };
    if (number % 5 === 2)
      return { type: 'jpg', width: 1920, height: 1080, bytes: await monitor(number).jpeg().toBuffer() };
    return { type: 'png', width: 1280, height: 720, bytes: await laptop(number).png().toBuffer() };
  };
}
