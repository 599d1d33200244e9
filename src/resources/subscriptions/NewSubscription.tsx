import type { ReactElement } from 'react';
import { useNavigate, useSearchParams } from 'react-router-dom';
import type { Subscription } from '@contract/schemas/subscriptions';
import { api } from '../../dataProvider/http';
import { useActsAs } from '../../state/session';
import { NotAllowed } from '../../ui/NotFound';
import { SaleBuilder } from '../quotes/builder/SaleBuilder';
import type { QuoteValues } from '../quotes/builder/values';

export default function NewSubscription(): ReactElement {
  const customerId = useSearchParams()[0].get('customerId') ?? undefined;
  const navigate = useNavigate();
  if (!useActsAs()('sales', 'vendor-admin')) return <NotAllowed />;

  async function submit(values: QuoteValues): Promise<void> {
    const { subscription } = await api.post<{ subscription: Subscription }>(
      `customers/${values.customerId}/subscriptions`,
      values,
    );
    await navigate(`/app/subscriptions/${subscription.id}`, { replace: true });
  }
  return (
    <SaleBuilder
      title="New subscription without a quote"
      draft={`new-subscription:${customerId}`}
      start={() => ({ customerId })}
      isDirectSale
      submit={submit}
    />
  );
}
