import { readFile, writeFile } from 'node:fs/promises';
import { PDFDocument } from '@cantoo/pdf-lib';
import { t } from '@contract/i18n';
import { serveTask } from '../children';
import { protectPdfTask } from './tasks';

const ALL_ALLOWED = {
  printing: 'highResolution',
  copying: true,
  annotating: true,
  contentAccessibility: true,
} as const;

serveTask(protectPdfTask, async ({ source, target, password }) => {
  try {
    const pdf = await PDFDocument.load(await readFile(source), { updateMetadata: false });
    pdf.encrypt({ userPassword: password, ownerPassword: password, permissions: ALL_ALLOWED });
    await writeFile(target, await pdf.save());
    return {};
  } catch {
    return { problem: t('This PDF cannot be given a password. It has one already, or it is damaged.') };
  }
});
