import { randomUUID } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { FONT_FACES } from '@contract/constants';
import type { FontFile } from '../layout';
import { relation } from './additions';
import type { Parts } from './package';
import { escapeXml } from './xml';

const TRUETYPE = 0x00010000;

/** The fonts as ECMA-376 has them embedded, with their first bytes masked by a key. Word takes only TrueType outlines. */
export function embedFonts(files: FontFile[]): { table: string; relations: string[]; parts: Parts } {
  const [relations, parts]: [string[], Parts] = [[], new Map()];
  function embedded({ path, face }: FontFile): string {
    const bytes = existsSync(path) ? readFileSync(path) : undefined;
    if (bytes?.readUInt32BE(0) !== TRUETYPE) return '';
    const [key, id] = [randomUUID().toUpperCase(), `font${parts.size + 1}`];
    const mask = Buffer.from(key.replaceAll('-', ''), 'hex').reverse();
    for (let at = 0; at < 32; at += 1) bytes.writeUInt8(bytes.readUInt8(at) ^ mask.readUInt8(at % 16), at);
    parts.set(`word/fonts/${id}.odttf`, bytes);
    relations.push(relation(id, 'font', `fonts/${id}.odttf`));
    return `<w:embed${face} r:id="${id}" w:fontKey="{${key}}"/>`;
  }
  const fonts = [...new Set(files.map(({ family }) => family))].map((family) => {
    const faces = FONT_FACES.flatMap(
      (face) => files.find((file) => file.family === family && file.face === face) ?? [],
    );
    return `<w:font w:name="${escapeXml(family)}">${faces.map(embedded).join('')}</w:font>`;
  });
  return { table: fonts.join(''), relations, parts };
}
