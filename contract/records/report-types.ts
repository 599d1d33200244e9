import { z } from 'zod';
import { defineRecords } from '../resource/records';

import { VersionedRecord } from '../schemas/common';
import { ReportDesign, ReportFont } from '../schemas/report-designs';
import { LibraryPassage, PassageChanges, ReportType } from '../schemas/report-types';
import { WRITERS } from './checks';

export const typeRecords = defineRecords('reporttypes', {
  readers: WRITERS,
  views: [ReportType],
  filters: ['designId', 'isDefault'],
  sort: ['name'],
});

export const designRecords = defineRecords('reportdesigns', {
  readers: ['admin'],
  views: [ReportDesign],
  filters: ['vendorId', 'isDefault'],
  sort: ['name'],
});

export const fontRecords = defineRecords('reportfonts', {
  readers: ['admin'],
  views: [ReportFont],
  only: 'lists',
  sort: ['family'],
});

export const passageRecords = defineRecords('passages', {
  readers: WRITERS,
  views: [LibraryPassage],
  search: ['title', 'text'],
  sort: ['title'],
  writes: { manager: PassageChanges, engineer: PassageChanges },
  create: { roles: ['manager', 'engineer'], required: ['title', 'text'] },
  deleters: ['manager', 'engineer'],
});

/** What writers have changed in an outline. The calls show it merged with the report's type. */
export const sectionRecords = defineRecords('sections', {
  readers: WRITERS,
  views: [VersionedRecord.extend({ key: z.string() })],
  only: 'nested lists',
  sort: ['key'],
});

declare module '../api' {
  interface Declared {
    typeRecords: typeof typeRecords.calls;
    designRecords: typeof designRecords.calls;
    fontRecords: typeof fontRecords.calls;
    passageRecords: typeof passageRecords.calls;
  }
}
