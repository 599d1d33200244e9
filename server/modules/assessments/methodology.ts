import type { Language } from '@contract/languages';
import { loadWords, type Words } from '../../access/words';
import type { Context } from '../../platform/context';
import type { AssessmentRow } from '../../schema/assessments';
import { services, type ServiceRow } from '../../schema/catalog';

export const methodologyOf = ({ description, methodology }: ServiceRow, words: Words): string =>
  `${words.of(description)}\n\n${words.of(methodology)}`.trim();

/** What came from a service follows the report into another language. What someone wrote stays. */
export async function methodologyIn({ db }: Context, assessment: AssessmentRow, language: Language): Promise<string> {
  const [before, after] = [await loadWords(db, assessment.language), await loadWords(db, language)];
  return (await db.select().from(services))
    .filter((service) => methodologyOf(service, before))
    .reduce(
      (text, service) => text.replace(methodologyOf(service, before), () => methodologyOf(service, after)),
      assessment.methodology,
    );
}
