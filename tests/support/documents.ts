import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { strFromU8, unzipSync } from 'fflate';
import { extractText } from 'unpdf';

const VALIDATOR = fileURLToPath(new URL('../../node_modules/.bin/ooxml-validator', import.meta.url));

export async function pdfText(bytes: Uint8Array) {
  const { text } = await extractText(new Uint8Array(bytes), { mergePages: true });
  return text.replace(/\s+/g, ' ');
}

const ENTITIES = { '&lt;': '<', '&gt;': '>', '&quot;': '"', '&apos;': "'", '&amp;': '&' };

const validated = new WeakSet<Uint8Array>();

/** The validator rewrites a bad link in its input and then reports no error, so it gets a copy, which is compared. */
export function expectValidWord(bytes: Uint8Array) {
  if (validated.has(bytes)) return;
  const folder = mkdtempSync(join(tmpdir(), 'sallyport-word-'));
  const copy = join(folder, 'copy.docx');
  try {
    writeFileSync(copy, bytes);
    const { stdout, stderr } = spawnSync(process.execPath, [VALIDATOR, copy], {
      encoding: 'utf8',
      env: { ...process.env, DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: '1' },
    });
    assert.deepEqual(JSON.parse(stdout || '{}').errors, [], stdout.slice(0, 3000) + stderr);
    for (const [name, content] of Object.entries(unzipSync(readFileSync(copy))))
      if (name.endsWith('.rels')) assert.doesNotMatch(strFromU8(content), /rewritten:\/\//);
  } finally {
    rmSync(folder, { recursive: true });
  }
  validated.add(bytes);
}

export function docxText(bytes: Uint8Array) {
  expectValidWord(bytes);
  return strFromU8(unzipSync(bytes)['word/document.xml']!)
    .replace(/<\/w:p>|<w:br\/>/g, ' ')
    .replace(/<[^>]+>/g, '')
    .replace(/&\w+;/g, (entity) => ENTITIES[entity as '&lt;'])
    .replace(/\s+/g, ' ');
}
