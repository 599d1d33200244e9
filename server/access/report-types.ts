import { t } from '@contract/i18n';
import { WRITERS } from '@contract/records/checks';
import { eq, sql, type SQL } from 'drizzle-orm';
import { FIXED_FIELDS } from '@contract/finding-fields';
import { actsAs } from '@contract/roles';
import { TypeLook } from '@contract/schemas/report-types';
import type { Db } from '../platform/database/database';
import { ALL_ROWS, NO_ROWS, theRow } from '../platform/database/sql';
import { invalid } from '../platform/errors';
import { defineScope } from '../platform/scope';
import { assessments, type AssessmentRow } from '../schema/assessments';
import type { FieldRow } from '../schema/findings';
import { passages, reportDesigns, reportFonts, reportTypes, type TypeRow } from '../schema/report-types';
import { loadWords, lookSaid } from './words';

export const typeScope = defineScope('report type', reportTypes, (actor) =>
  actsAs(actor, ...WRITERS) ? ALL_ROWS : NO_ROWS,
);
export const passageScope = defineScope('passage', passages, (actor) =>
  actsAs(actor, ...WRITERS) ? ALL_ROWS : NO_ROWS,
);
export const designScope = defineScope('design', reportDesigns, (actor) =>
  actsAs(actor, 'admin') ? ALL_ROWS : NO_ROWS,
);
export const fontScope = defineScope('font', reportFonts, (actor) => (actsAs(actor, 'admin') ? ALL_ROWS : NO_ROWS));

export type LoadedType = Omit<TypeRow, 'look'> & { look: TypeLook };

/** For a row of `assessments`. */
export const typeIdOfAssessment: SQL<string> = sql`coalesce(${assessments.reportTypeId}, (select usual.id from report_types usual where usual.is_default))`;

/** Without an id, the default type. */
export async function loadType(db: Db, id: string | null = null): Promise<LoadedType> {
  const row = theRow(
    await db
      .select()
      .from(reportTypes)
      .where(id ? eq(reportTypes.id, id) : eq(reportTypes.isDefault, true)),
  );
  return { ...row, look: TypeLook.parse(row.look) };
}

/** An assessment's type, in its report's language. */
export async function loadTypeFor(db: Db, { reportTypeId, language }: AssessmentRow): Promise<LoadedType> {
  const type = await loadType(db, reportTypeId);
  return { ...type, look: lookSaid(type.look, (await loadWords(db, language)).of) };
}

export async function requireType(db: Db, id: string | null | undefined): Promise<void> {
  if (id && !(await db.$count(reportTypes, eq(reportTypes.id, id))))
    throw invalid({ reportTypeId: t('There is no such report type.') });
}

export const fieldsOfType = <Field extends Pick<FieldRow, 'key'>>(
  { hiddenFields }: TypeLook,
  fields: Field[],
): Field[] => fields.filter(({ key }) => FIXED_FIELDS.includes(key) || !hiddenFields.includes(key));
