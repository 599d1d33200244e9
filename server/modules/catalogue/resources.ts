import { actsAs, SELLERS } from '@contract/roles';
import {
  Plan,
  PlanChanges,
  PricedService,
  Question,
  QuestionChanges,
  ServiceChanges,
  UnpricedService,
} from '@contract/schemas/catalogue';
import { CATALOGUE_READERS, planScope, questionScope, serviceScope } from '../../access/catalogue';
import { invalid } from '../../platform/errors';
import { defineResource } from '../../platform/resource/resource';

function requireChoices({ type, choices = [] }: Partial<Pick<Question, 'type' | 'choices'>>): void {
  if (type === 'choice' && choices.length === 0) throw invalid({ choices: 'Give at least one choice.' });
  if (new Set(choices.map(({ value }) => value)).size < choices.length)
    throw invalid({ choices: 'Two choices have the same value.' });
}

export const serviceResource = defineResource({
  name: 'service',
  plural: 'services',
  scope: serviceScope,
  readers: CATALOGUE_READERS,
  views: [UnpricedService, PricedService],
  viewFor: (actor) => (actsAs(actor, ...SELLERS) ? PricedService : UnpricedService),
  search: ['name', 'category'],
  filters: ['category', 'active'],
  sort: ['order', 'name', 'category'],
  writes: { admin: ServiceChanges },
  create: { roles: ['admin'], required: ['name'] },
});

export const questionResource = defineResource({
  name: 'question',
  plural: 'questions',
  scope: questionScope,
  readers: CATALOGUE_READERS,
  views: [Question],
  search: ['text'],
  filters: ['serviceId'],
  sort: ['order'],
  writes: { admin: QuestionChanges },
  bulk: ['required'],
  beforeUpdate: (_work, question, changes) => requireChoices({ ...question, ...changes }),
  create: {
    roles: ['admin'],
    required: ['text', 'type'],
    parent: { path: 'services', scope: serviceScope, field: 'serviceId' },
    check: (_work, question) => requireChoices(question),
  },
});

export const planResource = defineResource({
  name: 'plan',
  plural: 'plans',
  scope: planScope,
  readers: SELLERS,
  views: [Plan],
  search: ['name'],
  filters: ['active'],
  sort: ['order', 'name'],
  writes: { admin: PlanChanges },
  create: { roles: ['admin'], required: ['name', 'termMonths', 'assessmentsPerTerm'] },
});
