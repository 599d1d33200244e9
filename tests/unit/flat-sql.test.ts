import { inArray, sql } from 'drizzle-orm';
import { alias, PgDialect } from 'drizzle-orm/pg-core';
import { expect, test } from 'vitest';
import { ROLES } from '@contract/roles';
import { assessmentResource } from '@server/modules/assessments';
import { findingResource } from '@server/modules/findings';
import { systemActor } from '@server/platform/actor';
import { flattening } from '@server/platform/database/flat-sql';
import { readerFields } from '@server/platform/resource/fields';
import { users } from '@server/schema/users';

const dialect = new PgDialect({ casing: 'snake_case' });
const plain = dialect.sqlToQuery.bind(dialect);

test.each(ROLES)('flattening changes neither the text nor the parameters of what %s reads', (role) => {
  const accountType = /^(vendor|customer)/.exec(role)?.[0] ?? 'staff';
  const actor = { ...systemActor('2026-01-01'), roles: [role], accountType } as any;
  for (const { declaration } of [findingResource, assessmentResource]) {
    const fields = readerFields(declaration, actor);
    const statement = sql`${Object.values(fields.selection)} ${sql.join(Object.values(fields.selection))}
      ${declaration.scope.where(actor)} ${fields.matching("'$1")} ${sql`${"it's"}`.inlineParams()}
      ${inArray(alias(users, 'other').id, ['a', 'b'])} ${undefined} ${null}`;
    expect(flattening(plain)(statement)).toEqual(plain(statement));
  }
});
