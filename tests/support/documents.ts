import { strFromU8, unzipSync } from 'fflate';
import { extractText } from 'unpdf';

export async function pdfText(bytes: Uint8Array) {
  const { text } = await extractText(new Uint8Array(bytes), { mergePages: true });
  return text.replace(/\s+/g, ' ');
}

const ENTITIES = { '&lt;': '<', '&gt;': '>', '&quot;': '"', '&apos;': "'", '&amp;': '&' };

export function docxText(bytes: Uint8Array) {
  return strFromU8(unzipSync(bytes)['word/document.xml']!)
    .replace(/<\/w:p>|<w:br\/>/g, ' ')
    .replace(/<[^>]+>/g, '')
    .replace(/&\w+;/g, (entity) => ENTITIES[entity as '&lt;'])
    .replace(/\s+/g, ' ');
}
