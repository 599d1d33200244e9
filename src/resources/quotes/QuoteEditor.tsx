import type { ReactElement } from 'react';
import { useNavigate, useSearchParams } from 'react-router-dom';
import { SELLERS } from '@contract/roles';
import type { Quote } from '@contract/schemas/quotes';
import type { Subscription } from '@contract/schemas/subscriptions';
import { api } from '../../dataProvider/http';
import { useActsAs } from '../../state/session';
import { NotAllowed } from '../../ui/NotFound';
import { WithRecord } from '../../ui/RecordPage';
import { SaleBuilder } from './builder/SaleBuilder';
import { valuesOf, type QuoteValues } from './builder/values';

function useSaveDraft(): (path: string, values: QuoteValues) => Promise<void> {
  const navigate = useNavigate();
  return async (path, values) =>
    navigate(`/app/quotes/${(await api.post<{ quote: Quote }>(path, values)).quote.id}`, { replace: true });
}

export function EditQuote({ quote }: { quote: Quote }): ReactElement {
  const save = useSaveDraft();
  const builder = (subscription?: Subscription): ReactElement => (
    <SaleBuilder
      title={`Edit quote ${quote.name}`}
      draft={`${quote.id}:${quote.version}`}
      start={(catalogue) => valuesOf(quote, catalogue)}
      fixed={quote.kind === 'change' ? 'plan' : 'customer'}
      projects={subscription?.projects}
      submit={(values) => save(`quotes/${quote.id}`, values)}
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
  const save = useSaveDraft();
  const [customerId, changed] = [query.get('customerId') ?? undefined, query.get('change')];
  if (!useActsAs()(...SELLERS)) return <NotAllowed />;
  if (!changed) {
    return (
      <SaleBuilder
        title="New quote"
        draft={`new-quote:${customerId}`}
        start={() => ({ customerId })}
        submit={(values) => save(`customers/${values.customerId}/quotes`, values)}
      />
    );
  }
  return (
    <WithRecord<Subscription> resource="subscriptions" id={changed}>
      {({ id, name, customer, planId, currency, taxRate, projects }) => (
        <SaleBuilder
          title={`Add to ${name}`}
          draft={`change:${id}`}
          start={() => ({ customerId: customer.id, planId, currency, taxRate })}
          fixed="plan"
          projects={projects}
          submit={(values) => save(`subscriptions/${id}/change`, values)}
        />
      )}
    </WithRecord>
  );
}
