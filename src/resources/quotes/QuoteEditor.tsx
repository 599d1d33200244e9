import type { ReactElement } from 'react';
import { useUpdate } from 'react-admin';
import { useSearchParams } from 'react-router-dom';
import { t } from '@contract/i18n';
import { SELLERS } from '@contract/roles';
import type { Quote } from '@contract/schemas/quotes';
import type { Subscription } from '@contract/schemas/subscriptions';
import { dataProvider } from '../../dataProvider';
import { useCreateRecord } from '../../dataProvider/hooks';
import { useActsAs } from '../../state/session';
import { NotAllowed } from '../../ui/NotFound';
import { WithRecord } from '../../ui/RecordPage';
import { SaleBuilder } from './builder/SaleBuilder';
import { valuesOf, type QuoteValues } from './builder/values';
import { useOpenDraft } from './QuoteExtras';

export function EditQuote({ quote }: { quote: Quote }): ReactElement {
  const openDraft = useOpenDraft({ replace: true });
  const [update] = useUpdate<Quote>();
  // All of it goes, since the server prices the lines as a whole.
  const save = async ({ customerId: _, version, ...data }: QuoteValues): Promise<void> => {
    const changes = { id: quote.id, data: data as object, previousData: { version } as Quote };
    await update('quotes', changes, { returnPromise: true });
    await openDraft({ quote });
  };
  const builder = (subscription?: Subscription): ReactElement => (
    <SaleBuilder
      title={t('Edit quote {quote}', { quote: quote.name })}
      draft={`${quote.id}:${quote.version}`}
      start={(catalog) => valuesOf(quote, catalog)}
      fixed={quote.kind === 'change' ? 'plan' : 'customer'}
      projects={subscription?.projects}
      submit={save}
    />
  );
  if (!quote.forSubscriptionId) return builder();
  return (
    <WithRecord<Subscription> resource="subscriptions" id={quote.forSubscriptionId}>
      {builder}
    </WithRecord>
  );
}

/** A new quote for `?customerId`, or a change to the subscription `?change`. */
export default function NewQuote(): ReactElement {
  const [query] = useSearchParams();
  const openDraft = useOpenDraft({ replace: true });
  const create = useCreateRecord('quotes');
  const [customerId, changed] = [query.get('customerId') ?? undefined, query.get('change')];
  if (!useActsAs()(...SELLERS)) return <NotAllowed />;
  if (!changed) {
    return (
      <SaleBuilder
        title={t('New quote')}
        draft={`new-quote:${customerId}`}
        start={() => ({ customerId })}
        submit={async ({ customerId: id, ...values }) => openDraft({ quote: await create(values, `customers/${id}`) })}
      />
    );
  }
  return (
    <WithRecord<Subscription> resource="subscriptions" id={changed}>
      {({ id, name, customer, planId, currency, taxRate, projects }) => (
        <SaleBuilder
          title={t('Add to {name}', { name })}
          draft={`change:${id}`}
          start={() => ({ customerId: customer.id, planId, currency, taxRate })}
          fixed="plan"
          projects={projects}
          submit={({ customerId: _customer, planId: _plan, currency: _currency, ...body }) =>
            dataProvider.call('POST /subscriptions/:id/change', { id, body }).then(openDraft)
          }
        />
      )}
    </WithRecord>
  );
}
