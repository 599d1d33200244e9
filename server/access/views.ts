import { eq } from 'drizzle-orm';
import { allOf, among, anyOf } from '../platform/database/sql';
import { defineScope } from '../platform/scope';
import { users } from '../schema/users';
import { savedViews } from '../schema/views';
import { employerOf, worksFor } from './users';

export const viewScope = defineScope('view', savedViews, (actor) =>
  anyOf(
    eq(savedViews.userId, actor.userId),
    actor.confirmed &&
      allOf(eq(savedViews.shared, true), among(savedViews.userId, users.id, worksFor(employerOf(actor)))),
  ),
);
