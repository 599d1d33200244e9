import { formatDate } from '@contract/dates';
import { t } from '@contract/i18n';
import { paragraph, type Block } from '../../../platform/documents/layout';
import type { FullReport } from '../document';
import { fieldsOf, framed, section, type Draft } from './frame';

/** So that the letter stays on one page whatever the scope. */
const TARGET_CHARACTERS = 300;

function targetsOf({ targets }: FullReport): string {
  let length = 0;
  const named = targets
    .map(({ address }) => address)
    .filter((address) => (length += address.length + 2) <= TARGET_CHARACTERS);
  const others = targets.length - named.length;
  if (named.length === 0)
    return others > 0 ? t('{count, plural, one {# target} other {# targets}}', { count: others }) : '';
  return named.join(', ') + (others > 0 ? ` ${t('and {others} more', { others })}` : '');
}

/** Says that the test took place, and nothing of what it found. */
export function layOutLetter(report: FullReport, checkUrl: string): Draft {
  const fields = fieldsOf(report, t('Letter of attestation'));
  const delivered = report.editions.at(-1)?.on;
  const blocks: Block[] = [
    paragraph(t('To whom it may concern,')),
    paragraph(
      t(
        '{firm} confirms that it carried out the security test named above, and delivered its report to the customer{delivered}. The results are confidential and are not part of this letter.',
        {
          firm: fields.firm,
          delivered: delivered ? ` ${t('on {delivered}', { delivered: formatDate(delivered) })}` : '',
        },
      ),
    ),
    paragraph(
      t(
        'A test examines the agreed targets during the agreed days. This letter is not a certification, and does not state that the targets are free of weaknesses.',
      ),
    ),
    paragraph(t('Yours faithfully,')),
    paragraph(fields.firm),
    ...section(3, t('Check this letter'), [
      paragraph(t('This link confirms that the letter is genuine, until the customer revokes it:')),
      { type: 'paragraph', runs: [{ text: checkUrl, link: checkUrl }] },
    ]),
  ];
  const facts: [string, string][] = [
    [t('Test::assessment'), fields.title],
    [t('Tested::dates'), fields.testDates],
    [t('Targets'), targetsOf(report)],
    [t('Issued'), fields.date],
  ];
  const page = {
    title: fields.documentType,
    cover: undefined,
    header: undefined,
    facts: facts.filter(([, value]) => value),
  };
  return { ...framed(report, fields, blocks), ...page, footer: report.branding.reportFooter };
}
