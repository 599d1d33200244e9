import { deadlineCalls } from '@contract/calls/deadlines';
import { deadlinesOf } from '../../access/deadlines';
import { customerScope } from '../../access/companies';
import { findingScope } from '../../access/findings';
import { customerResource } from '../../modules/customers';
import { applyDeadlines, unfixedOf } from '../../modules/findings';
import { allOf } from '../../platform/database/sql';
import { command, read } from '../../platform/http/route';
import type { Module } from '../../platform/module';
import { findings } from '../../schema/findings';

const setters = { roles: ['manager', 'customer-admin'], subject: customerScope } as const;

export const setDeadlinesFlow: Module = {
  routes: [
    read(deadlineCalls['GET /customers/:id/deadlines'], setters, async ({ context, params }) => {
      const { id, fixDeadlines } = await customerScope.load(context, params.id);
      const openFindings = await context.db.$count(findings, allOf(unfixedOf(id), findingScope.where(context.actor)));
      return { deadlines: await deadlinesOf(context, id), isOwn: fixDeadlines !== null, openFindings };
    }),
    command(
      deadlineCalls['POST /customers/:id/deadlines'],
      setters,
      async ({ work, params, body: { applyToOpen, ...days } }) => {
        const customer = await customerScope.lock(work, params.id);
        const deadlines = { ...days, byCriticality: days.byCriticality ?? customer.fixDeadlines?.byCriticality ?? {} };
        await customerResource.save(work, customer, { fixDeadlines: deadlines }, 'deadlines-set');
        return { deadlines, moved: applyToOpen ? await applyDeadlines(work, customer.id) : 0 };
      },
    ),
  ],
};
