import { t } from '@contract/i18n';
import { fromPlainText } from '@contract/markdown';
import type { LibraryStep } from '@contract/records/checklists';
import { at, listAt, textAt, textsAt } from '../../../platform/loose-json';
import type { Plan } from '../plan';
import { bullets, entriesOf, links, paragraphs } from './common';

const creditTo = (work: string): string => `${work}, by the OWASP Foundation and its contributors, under CC BY-SA 4.0`;
const byCode = (one: { code: string }, other: { code: string }): number =>
  one.code.localeCompare(other.code, 'en', { numeric: true });

export function readWstg(document: unknown, plan: Plan): Promise<void> {
  const steps = entriesOf(at(document, 'categories')).flatMap(([group, category]) =>
    listAt(category, 'tests').map((test) => ({
      ...{ group, code: textAt(test, 'id'), title: textAt(test, 'name') },
      guidance: paragraphs(bullets(textsAt(test, 'objectives').map(fromPlainText)), links(textsAt(test, 'reference'))),
    })),
  );
  return plan.checklist({ name: 'OWASP WSTG', credit: creditTo('Web Security Testing Guide'), steps });
}

/** The lowest level that applies. Older files tick each one. */
function levelOf(requirement: unknown): number | null {
  const isTicked = (level: number): boolean =>
    [`L${level}`, `level${level}`].some(
      (key) => at(requirement, key, 'Required') === true || textAt(requirement, key) !== '',
    );
  return Number(textAt(requirement, 'L')) || ([1, 2, 3].find(isTicked) ?? null);
}

/** `rows` are requirements as the CSV and the flat JSON have them. */
export function readAsvsRows(rows: unknown[], plan: Plan, version = ''): Promise<void> {
  const steps = rows.map((row) => ({
    code: textAt(row, 'req_id'),
    group: `${textAt(row, 'chapter_id')} ${textAt(row, 'chapter_name')}`,
    title: textAt(row, 'req_description'),
    guidance: fromPlainText(`${textAt(row, 'section_id')} ${textAt(row, 'section_name')}`),
    level: levelOf(row),
  }));
  const credit = creditTo('Application Security Verification Standard');
  return plan.checklist({ name: `OWASP ASVS ${version}`, credit, steps: steps.toSorted(byCode) });
}

export function readAsvs(document: unknown, plan: Plan): Promise<void> {
  const nested = listAt(document, 'Requirements').flatMap((chapter) =>
    listAt(chapter, 'Items').flatMap((section) =>
      listAt(section, 'Items').map((item) => ({
        ...(item as object),
        ...{ chapter_id: textAt(chapter, 'Shortcode'), chapter_name: textAt(chapter, 'Name') },
        ...{ section_id: textAt(section, 'Shortcode'), section_name: textAt(section, 'Name') },
        ...{ req_id: textAt(item, 'Shortcode'), req_description: textAt(item, 'Description') },
      })),
    ),
  );
  return readAsvsRows([...listAt(document, 'requirements'), ...nested], plan, textAt(document, 'Version'));
}

export function readMasvs(document: unknown, plan: Plan): Promise<void> {
  const steps = listAt(document, 'groups').flatMap((group) =>
    listAt(group, 'controls').map((control) => ({
      ...{ code: textAt(control, 'id'), title: textAt(control, 'statement') },
      ...{ group: textAt(group, 'title'), guidance: textAt(control, 'description') },
    })),
  );
  return plan.checklist({
    name: 'OWASP MASVS',
    credit: creditTo('Mobile Application Security Verification Standard'),
    steps,
  });
}

export interface MastgTest {
  front: unknown;
  body: string;
  fileName: string;
}

export function readMastg(tests: MastgTest[], plan: Plan): Promise<void> {
  const isCurrent = ({ front }: MastgTest): boolean => textAt(front, 'status') !== 'deprecated';
  tests.filter((test) => !isCurrent(test)).forEach(() => plan.lose(t('tests that OWASP has deprecated')));
  const steps = tests.filter(isCurrent).map(({ front, body, fileName }): Omit<LibraryStep, 'level'> => ({
    code: textAt(front, 'id') || (/MASTG-TEST-\d+/.exec(fileName)?.[0] ?? ''),
    group: { android: 'Android', ios: 'iOS' }[textAt(front, 'platform')] ?? '',
    title: textAt(front, 'title'),
    // Its relative links lead nowhere outside the guide.
    guidance: body
      .replace(/!?\[([^[\]]*)\]\((?!https?:)[^)]{0,500}\)/g, '$1')
      .trim()
      .slice(0, 20_000),
  }));
  const name = steps.length === 1 ? `OWASP ${steps[0]?.code}` : 'OWASP MASTG';
  return plan.checklist({
    name,
    credit: creditTo('Mobile Application Security Testing Guide'),
    steps: steps.toSorted(byCode),
  });
}
