import { BUILT_IN_FIELDS } from '../contract/finding-fields';
import { FirmSettings } from '../contract/schemas/firm';
import { TypeLook } from '../contract/schemas/report-types';
import { KINDS, sourcesOf } from '../server/flows/translating/kinds';
import { STARTER_PLANS, STARTER_SERVICES } from '../server/modules/catalog/starter-catalog';
import { STARTER_CHECKLISTS } from '../server/modules/checklists/starter';
import { STARTER_CLAUSES } from '../server/modules/clauses/starter';
import { READY_MADE } from '../server/modules/finding-fields/ready-made';
import { SHIPPED_PASSAGES, SHIPPED_TYPES } from '../server/modules/reports/definitions/shipped';
import { FIRST_TEMPLATES, LATER_TEMPLATES } from '../server/modules/templates/starter';
import { TRANSLATED_TEMPLATES } from './translated-templates';

const BLANK = { id: '', name: '', help: '', choices: [], ownKeys: [], footer: '' };

/** The texts that a new firm starts with, and that come with translations. */
export function libraryTexts(): string[] {
  const templates = [...FIRST_TEMPLATES, ...LATER_TEMPLATES].filter(({ title }) =>
    TRANSLATED_TEMPLATES.includes(title),
  );
  const shipped: Record<keyof typeof KINDS, readonly object[]> = {
    reportType: [{ look: TypeLook.parse({}) }, ...SHIPPED_TYPES],
    findingField: [...BUILT_IN_FIELDS, ...READY_MADE],
    passage: SHIPPED_PASSAGES,
    firm: [{ settings: FirmSettings.parse({}) }],
    service: STARTER_SERVICES.map((service) => ({
      ...service,
      methodology: service.steps.map((step) => `- ${step}`).join('\n'),
    })),
    question: STARTER_SERVICES.flatMap(({ questions }) => questions),
    plan: STARTER_PLANS,
    clause: STARTER_CLAUSES,
    checklist: STARTER_CHECKLISTS,
    template: templates.map((template) => ({ evidence: '', ...template })),
  };
  const texts = Object.entries(shipped).flatMap(([kind, rows]) =>
    rows.flatMap((row) => [...sourcesOf(KINDS[kind as keyof typeof KINDS], { ...BLANK, ...row }).values()]),
  );
  return [...new Set(texts)];
}
