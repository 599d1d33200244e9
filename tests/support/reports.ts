import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { DOMParser, onErrorStopParsing } from '@xmldom/xmldom';
import { strFromU8, unzipSync } from 'fflate';
import { getDocumentProxy } from 'unpdf';
import { fileForm } from './client';
import { docxText, expectValidWord, pdfText } from './documents';
import type { TestPortal } from './portal';

export const sha256 = (bytes: Uint8Array | string) => createHash('sha256').update(bytes).digest('hex');
export const squeezed = (text: string) => text.replace(/\s/g, '');

/** Every XML part of an Office file, each of which must be well formed. */
export function xmlParts(bytes: Uint8Array) {
  const parts = Object.entries(unzipSync(bytes)).filter(([name]) => /\.(xml|rels)$/.test(name));
  for (const [, content] of parts)
    new DOMParser({ onError: onErrorStopParsing }).parseFromString(strFromU8(content), 'text/xml');
  return Object.fromEntries(parts.map(([name, content]) => [name, strFromU8(content)]));
}

export async function pdfPages(bytes: Uint8Array) {
  const pdf = await getDocumentProxy(new Uint8Array(bytes));
  const pages = [];
  for (let number = 1; number <= pdf.numPages; number += 1) {
    const page = await pdf.getPage(number);
    const items = (await page.getTextContent()).items as any[];
    const rightmost = Math.max(...items.filter(({ str }) => str.trim()).map((item) => item.transform[4] + item.width));
    pages.push({ items, text: items.map(({ str }) => str).join(''), rightmost, width: page.view[2]! });
  }
  return { pdf, pages };
}

/** A font that the portal does not bundle, with the letters of Georgian. */
export const fontBytes = () =>
  readFileSync(
    createRequire(import.meta.url).resolve(
      '@expo-google-fonts/noto-sans-georgian/400Regular/NotoSansGeorgian_400Regular.ttf',
    ),
  );
export const fontFile = () => fileForm('ours.ttf', fontBytes());

/** The steps that every test of reports takes. */
export function reporting({ as, runJobs }: TestPortal) {
  const must = async (who: string, path: string, body?: unknown) => (await as(who)).must(path, body);
  const read = async (who: string, path: string) => (await as(who)).read(path);
  async function finished(who: string, path: string, list: string, query: string) {
    await runJobs();
    const [row] = (await read(who, `${path}/${list}?${query}`))[list];
    const { bytes } = await (await as(who)).get(row.url);
    if (row.format === 'docx' && row.status === 'done' && !row.uploaded) expectValidWord(bytes);
    return { ...row, bytes };
  }
  const preview = async (path: string, format: string) =>
    finished('engineer', path, 'reports', `id=${(await must('engineer', `${path}/reports`, { format })).report.id}`);
  const further = async (who: string, path: string, variant: string, format: string) =>
    finished(who, path, 'documents', `id=${(await must(who, `${path}/documents`, { variant, format })).document.id}`);
  async function deliver(path: string) {
    await must('engineer', `${path}/submit`);
    await must('proofreader', `${path}/review`, { approve: true });
  }

  const sample = async (query: string) =>
    (await (await as('admin')).get(`/settings/reports/sample?format=${query}`)).bytes;
  /** What a preview says, as PDF and in Word. */
  const bothTexts = async (path: string) => [
    await pdfText((await preview(path, 'pdf')).bytes),
    docxText((await preview(path, 'docx')).bytes),
  ];
  return { must, read, finished, preview, further, deliver, sample, bothTexts };
}
