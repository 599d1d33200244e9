import ipaddr from 'ipaddr.js';
import { t } from '@contract/i18n';
import { coverageOf } from '../../access/coverage';
import { customerTermsIn } from '../../access/customer-terms';
import { checkAt, type Rule } from './report';

const MOST_PER_TEXT = 10;
const NOTE_TO_SELF =
  /\b(?:TODO|FIXME|TBD|TBC|XXX+)\b|\b[Tt]odo:|\b[Ll]orem ipsum\b|\?{3,}|[[<](?:insert|add|customer|client|company|screenshot|INSERT|ADD|CUSTOMER|CLIENT|COMPANY|SCREENSHOT)(?: [\w ]{1,60})?[\]>]/g;

const distinct = (matches: string[] | null): string[] => [...new Set(matches)].slice(0, MOST_PER_TEXT);

export const leftovers: Rule = ({ texts }) =>
  texts.flatMap((text) => [
    ...distinct(text.prose.match(NOTE_TO_SELF)).map((quote) =>
      checkAt(text, 'placeholder', t('“{quote}” looks like a note to self.', { quote }), quote),
    ),
  ]);

/** Everybody's network has these, so they point at no customer. */
const isPrivate = (term: string): boolean =>
  ipaddr.isValid(term) && ['private', 'loopback', 'linkLocal', 'uniqueLocal'].includes(ipaddr.parse(term).range());

export const otherCustomers: Rule = async ({ texts, assessment, scope }, context) => {
  const termsIn = await customerTermsIn(
    context,
    texts.map(({ markdown }) => markdown),
  );
  const isOwn = coverageOf(scope);
  return texts.flatMap((text) =>
    termsIn(text.markdown)
      .filter(({ customerIds }) => !customerIds.includes(assessment.customerId))
      .filter(({ term, kind }) => kind === 'name' || !(isPrivate(term) || isOwn({ address: term.toLowerCase() })))
      .slice(0, MOST_PER_TEXT)
      .map(({ term }) =>
        checkAt(text, 'other-customer', t('“{term}” may belong in another customer’s report.', { term }), term),
      ),
  );
};
