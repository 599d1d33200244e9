import { actsAs, SELLERS } from '@contract/roles';
import { Plan, PricedService, Question, UnpricedService } from '@contract/schemas/catalogue';
import { CATALOGUE_READERS, planScope, questionScope, serviceScope } from '../../access/catalogue';
import { defineResource } from '../../platform/resource/resource';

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
});
