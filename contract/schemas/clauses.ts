import { z } from 'zod';
import { t } from '../i18n';
import { Id, LongText, Name, VersionedRecord } from './common';

export const CLAUSE_KINDS = ['deliverables', 'assumptions', 'terms'] as const;

export const ClauseChanges = z.object({
  name: Name,
  kind: z.enum(CLAUSE_KINDS),
  text: LongText.trim().min(1, { error: () => t('Write the text.') }),
  /** A new quote starts with it. */
  isDefault: z.boolean(),
  active: z.boolean(),
});

/** Text that a seller reuses in its statements of work. */
export const Clause = VersionedRecord.extend({
  ...ClauseChanges.shape,
  vendorId: Id,
  /** Counts the changes to its text, from 1. */
  edition: z.int(),
});
export type Clause = z.infer<typeof Clause>;

export const LegalTerms = z.object({ name: z.string(), edition: z.int(), text: z.string() });
export type LegalTerms = z.infer<typeof LegalTerms>;
