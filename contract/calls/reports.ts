import { z } from 'zod';
import { defineCalls } from '../call';
import { t } from '../i18n';
import { documentRecords, reportRecords } from '../records/reports';
import { changesTo, Id } from '../schemas/common';
import { NewDocument, REPORT_FORMATS } from '../schemas/files';
import { AttestationCheck, ReportLook, ReportSettings } from '../schemas/reports';

/** Without the defaults, which would overwrite every setting that a call leaves out. */
const LookChanges = changesTo(ReportLook.shape);

export const reportCalls = defineCalls({
  'POST /assessments/:id/documents': {
    summary: 'Make a summary, retest report, tracker, export or letter from the approved report',
    body: NewDocument,
    reply: documentRecords.reply,
  },
  'POST /documents/:id/revoke': {
    summary: 'Revoke a letter of attestation, so that its link no longer confirms it',
    reply: documentRecords.reply,
  },
  'GET /attestation': {
    summary: 'Whether a letter of attestation is genuine',
    query: z.object({ token: z.string().max(200) }),
    reply: { attestation: AttestationCheck },
  },
  'POST /assessments/:id/reports': {
    summary: 'Render a preview of the report',
    body: z.object({ format: z.enum(REPORT_FORMATS) }),
    reply: reportRecords.reply,
  },
  'DELETE /reports/:id': { summary: 'Delete a preview that you asked for', reply: {} },
  'POST /reports/:id/retry': { summary: 'Render a failed report or document again', reply: {} },
  'GET /reports/:id/file': {
    summary: 'The file of a report, or of a document made from one',
    query: z.object({ inline: z.string().optional().describe('Shows a PDF to staff in a frame') }),
    reply: 'raw',
  },
  'POST /reports/:id/protected': {
    summary: 'A copy of a PDF that opens only with this password, which is not kept',
    body: z.object({
      password: z
        .string()
        .min(8, { error: () => t('Use at least 8 characters.') })
        .max(100)
        .regex(/^[ -~]*$/, {
          error: () => t('Use letters without accents, digits and punctuation, which every PDF reader takes.'),
        }),
    }),
    reply: 'raw',
  },
  'GET /settings/reports': { summary: 'The default report type with its design', reply: { settings: ReportSettings } },
  'POST /settings/reports': {
    summary: 'Change the default report type and its design',
    body: LookChanges,
    reply: { settings: ReportSettings },
  },
  'GET /settings/reports/sample': {
    summary: "A made-up report in the firm's look",
    query: z.object({
      format: z.enum([...REPORT_FORMATS, 'svg']),
      typeId: Id.optional(),
      designId: Id.optional(),
      look: z.string().max(2000).optional().describe('Unsaved changes to the design’s look, as JSON'),
    }),
    reply: 'raw',
  },
  'GET /settings/reports/starter': {
    summary: 'A Word template to start from',
    query: z.object({
      designId: Id.optional(),
      findings: z.stringbool().optional().describe('With a block that lays out each finding'),
    }),
    reply: 'raw',
  },
  'GET /settings/reports/template': { summary: "The firm's Word template", reply: 'raw' },
  'POST /settings/reports/template': {
    summary: 'Check a Word template and use it. A refusal lists its mistakes in `problems`.',
    form: z.object({ file: z.file() }),
    reply: { settings: ReportSettings },
  },
  'DELETE /settings/reports/template': {
    summary: "Go back to the portal's own Word layout",
    reply: { settings: ReportSettings },
  },
  'POST /assessments/:id/reports/upload': {
    summary: 'Upload a report written elsewhere, to be submitted in place of the one that the portal makes',
    form: z.object({ file: z.file() }),
    reply: reportRecords.reply,
  },
  'DELETE /assessments/:id/reports/:uploadId': {
    summary: 'Withdraw an uploaded report before it is submitted',
    reply: {},
  },
});

declare module '../api' {
  interface Declared {
    reportCalls: typeof reportCalls;
  }
}
