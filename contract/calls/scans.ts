import { z } from 'zod';
import { defineCalls } from '../call';
import { findingRecords } from '../records/findings';
import { observationRecords, scanRecords } from '../records/scans';
import { Id, Warnings } from '../schemas/common';
import {
  Matching,
  OpenPort,
  PortChange,
  Promotion,
  RuleGroup,
  RuleQuery,
  RunRequest,
  Selection,
} from '../schemas/scans';

export const ScanFields = z.object({ projectId: z.string('Send projectId before the file.').pipe(Id) });

export const scanCalls = defineCalls({
  'POST /scans/:id/promote': {
    summary: 'Turn observations into findings, one for each rule',
    body: Promotion,
    reply: { findings: z.array(findingRecords.schema), warnings: Warnings },
  },
  'POST /scans': {
    summary: "Import a scanner's file",
    form: ScanFields.extend({ file: z.file() }),
    reply: scanRecords.reply,
  },
  'POST /scans/:id/cancel': { summary: 'Stop an import or a run', reply: scanRecords.reply },
  'POST /scans/:id/columns': {
    summary: 'Read a CSV file again, with its columns matched',
    body: Matching,
    reply: scanRecords.reply,
  },
  'GET /scans/:id/gone': {
    summary: 'The observations that a scan looked for and no longer found',
    reply: { count: z.int(), observations: z.array(observationRecords.schema) },
  },
  'GET /scans/:id/rules': {
    summary: "A scan's observations, grouped by rule",
    query: RuleQuery,
    reply: { count: z.int(), rules: z.array(RuleGroup) },
  },
  'GET /scans/:id/ports': {
    summary: 'The ports that have opened or closed since earlier scans',
    reply: { ports: z.array(PortChange) },
  },
  'POST /scans/:id/dismiss': {
    summary: 'Dismiss observations, in later scans too',
    body: Selection,
    reply: { count: z.int() },
  },
  'POST /scans/:id/undo': {
    summary: 'Put observations back to be triaged',
    body: Selection,
    reply: { count: z.int() },
  },
  'GET /assets/:id/ports': { summary: "An asset's open ports", reply: { ports: z.array(OpenPort) } },
  'GET /scanner': { summary: 'Whether this portal can run scans', reply: { available: z.boolean() } },
  'POST /projects/:id/scans': { summary: 'Run or schedule a service scan', body: RunRequest, reply: scanRecords.reply },
});

declare module '../api' {
  interface Declared {
    scanCalls: typeof scanCalls;
  }
}
