import { t } from '@contract/i18n';
import { fromPlainText } from '@contract/markdown';
import { readBoolean, readNumber, type DateOrder } from '@contract/typed-values';
import { sql, type SQL, type SQLWrapper } from 'drizzle-orm';
import { ownValue, valueInWords } from '@contract/finding-fields';
import type { CustomChanges, CustomValues } from '@contract/schemas/finding-fields';
import { folded, listOf } from '@contract/text';
import { loadFields, loadPublicFields } from '../../access/finding-fields';
import type { Context } from '../../platform/context';
import { allOf, anyOf } from '../../platform/database/sql';
import { invalid } from '../../platform/errors';
import type { ExtraColumn } from '../../platform/resource/declaration';
import type { FieldRow } from '../../schema/findings';
import { readDate } from './typed-values';

// A firm's own fields in lists and spreadsheets.

/** For pairs of `key:value`: any of the values of one key, and every key. */
export function holdsValues(custom: SQLWrapper, pairs: string[]): SQL {
  const byKey = new Map<string, SQL[]>();
  for (const pair of pairs) {
    const [key, value] = [pair.slice(0, pair.indexOf(':')), pair.slice(pair.indexOf(':') + 1)];
    const holds = sql`(${custom} ->> ${key}::text = ${value} or ${custom} -> ${key}::text @> to_jsonb(${value}::text))`;
    byKey.set(key, [...(byKey.get(key) ?? []), holds]);
  }
  return allOf(...[...byKey.values()].map((alternatives) => anyOf(...alternatives)));
}

export async function customColumns({ db, actor }: Context): Promise<ExtraColumn[]> {
  const fields = await (actor.accountType === 'staff' ? loadFields : loadPublicFields)(db);
  return fields
    .filter(({ builtIn }) => !builtIn)
    .map((field) => ({
      header: field.label,
      cellOf(finding) {
        const value = ownValue(finding.custom as CustomValues, field.key);
        if (value === undefined || typeof value === 'number') return value ?? null;
        if (field.type === 'date') return { date: String(value) };
        return [value]
          .flat()
          .map((each) => valueInWords(field, each))
          .join('; ');
      },
    }));
}

function readCell(field: FieldRow, typed: string, order?: DateOrder): CustomChanges[string] {
  const refuse = (problem: string): never => {
    throw invalid({ [`custom.${field.key}`]: t('“{typed}” is not {problem}.', { typed, problem }) });
  };
  const choiceOf = (word: string): string =>
    field.choices.find(({ value, label }) => [value, label].map(folded).includes(folded(word)))?.value ??
    refuse(
      listOf(
        field.choices.map(({ label }) => label),
        'disjunction',
      ),
    );
  switch (field.type) {
    case 'number':
      return readNumber(typed) ?? refuse(t('a number such as 1200.5'));
    case 'date':
      return readDate(`custom.${field.key}`, typed, order);
    case 'boolean':
      return readBoolean(typed) ?? refuse(t('Yes or No'));
    case 'choice':
      return choiceOf(typed);
    case 'choices': {
      const hasCommas = field.choices.some(({ label }) => label.includes(','));
      const words = typed
        .split(hasCommas || typed.includes(';') ? /[;\n]/ : /[,\n]/)
        .map((word) => word.trim())
        .filter(Boolean);
      return field.choices.length > 0 ? words.map(choiceOf) : words;
    }
    case 'markdown':
      return fromPlainText(typed);
    case 'text':
      return typed;
  }
}

/** The values in an imported row, whose cells are named `custom.<key>`. */
export function readCustomCells(fields: FieldRow[], cells: Record<string, string>, order?: DateOrder): CustomChanges {
  const filled = fields.flatMap((field) => {
    const typed = cells[`custom.${field.key}`];
    return typed ? [[field.key, readCell(field, typed, order)] as const] : [];
  });
  return Object.fromEntries(filled);
}
