/** What WCAG AA asks of text. */
export const TEXT_CONTRAST = 4.5;

const channelsOf = (hex: string): number[] => [1, 3, 5].map((start) => parseInt(hex.slice(start, start + 2), 16));

function luminance(hex: string): number {
  const [red = 0, green = 0, blue = 0] = channelsOf(hex)
    .map((channel) => channel / 255)
    .map((share) => (share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

export const isHexColor = (text: string): boolean => /^#[0-9a-f]{6}$/i.test(text);
export const contrastOnWhite = (hex: string): number => 1.05 / (luminance(hex) + 0.05);

/** A brand's colour, darkened until it can be read on paper and in mail. */
export function readableOnWhite(hex: string): string {
  let shade = hex;
  while (contrastOnWhite(shade) < TEXT_CONTRAST) {
    const darker = channelsOf(shade).map((channel) => Math.floor(channel * 0.96));
    shade = `#${darker.map((channel) => channel.toString(16).padStart(2, '0')).join('')}`;
  }
  return shade;
}
