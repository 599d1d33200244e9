import { z } from 'zod';
import { defineCalls } from '../call';
import { designRecords, fontRecords, typeRecords } from '../records/report-types';
import { Id, Name, Warnings } from '../schemas/common';
import { DESIGN_FILES, DesignChanges, NewDesign } from '../schemas/report-designs';
import {
  NewReportType,
  NewSection,
  PortableType,
  ReportTypeChanges,
  Section,
  SectionChanges,
} from '../schemas/report-types';

const OfKind = z.object({ kind: z.enum(DESIGN_FILES) });
const outline = { count: z.int(), sections: z.array(Section) };

export const reportTypeCalls = defineCalls({
  'POST /reporttypes': { summary: 'Create a report type', body: NewReportType, reply: typeRecords.reply },
  'POST /reporttypes/:id': {
    summary: 'Change a report type. What `look` leaves out stays.',
    body: ReportTypeChanges,
    reply: typeRecords.reply,
  },
  'POST /reporttypes/:id/duplicate': {
    summary: 'Copy a report type',
    body: z.object({ name: Name.optional() }),
    reply: typeRecords.reply,
  },
  'DELETE /reporttypes/:id': { summary: 'Delete a report type that nothing uses', reply: {} },
  'GET /reporttypes/:id/export': {
    summary: 'A report type as a file, with its design’s settings and its fields',
    reply: 'raw',
  },
  'POST /reporttypes/import': {
    summary: 'Add an exported report type',
    body: PortableType,
    reply: { ...typeRecords.reply, warnings: Warnings },
  },

  'POST /reportdesigns': { summary: 'Create a design', body: NewDesign, reply: designRecords.reply },
  'POST /reportdesigns/:id': {
    summary: 'Change a design. What `look` leaves out stays.',
    body: DesignChanges,
    reply: designRecords.reply,
  },
  'DELETE /reportdesigns/:id': { summary: 'Delete a design that no type uses', reply: {} },
  'GET /reportdesigns/:id/file': { summary: 'One of a design’s files', query: OfKind, reply: 'raw' },
  'POST /reportdesigns/:id/file': {
    summary: 'Check a file and use it in a design. A template’s refusal lists its mistakes in `problems`.',
    query: OfKind,
    form: z.object({ file: z.file() }),
    reply: designRecords.reply,
  },
  'DELETE /reportdesigns/:id/file': {
    summary: 'Take a file out of a design',
    query: OfKind,
    reply: designRecords.reply,
  },
  'POST /reportfonts': {
    summary: 'Add one face of a font, or replace it',
    form: z.object({ file: z.file() }),
    reply: fontRecords.reply,
  },
  'DELETE /reportfonts/:id': { summary: 'Delete one face of a font', reply: {} },

  'GET /assessments/:id/sections': {
    summary: 'The report’s sections in order, also those that are left out',
    reply: outline,
  },
  'POST /assessments/:id/sections': {
    summary: 'Add a section before the findings, or an appendix at the end',
    body: NewSection,
    reply: { section: Section },
  },
  'POST /assessments/:id/sections/order': {
    summary: 'Let these sections trade places, into this order',
    body: z.object({ items: z.array(Id).max(200) }),
    reply: outline,
  },
  'POST /assessments/:id/sections/:sectionId': {
    summary: 'Change a section in this report alone',
    body: SectionChanges,
    reply: { section: Section },
  },
  'DELETE /assessments/:id/sections/:sectionId': {
    summary: 'Delete a section that a writer added, or leave out one of the type’s',
    reply: {},
  },
});

declare module '../api' {
  interface Declared {
    reportTypeCalls: typeof reportTypeCalls;
  }
}
