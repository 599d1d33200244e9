import type { ReactElement } from 'react';
import { useNavigate, useSearchParams } from 'react-router-dom';
import { t } from '@contract/i18n';
import { useCreateRecord } from '../../dataProvider/hooks';
import { useActsAs } from '../../state/session';
import { NotAllowed } from '../../ui/NotFound';
import { SaleBuilder } from '../quotes/builder/SaleBuilder';
import type { QuoteValues } from '../quotes/builder/values';

export default function NewSubscription(): ReactElement {
  const customerId = useSearchParams()[0].get('customerId') ?? undefined;
  const navigate = useNavigate();
  const create = useCreateRecord('subscriptions');
  if (!useActsAs()('sales', 'vendor-admin')) return <NotAllowed />;

  async function submit({ customerId: id, ...values }: QuoteValues): Promise<void> {
    const subscription = await create(values, `customers/${id}`);
    await navigate(`/app/subscriptions/${subscription.id}`, { replace: true });
  }
  return (
    <SaleBuilder
      title={t('New subscription without a quote')}
      draft={`new-subscription:${customerId}`}
      start={() => ({ customerId })}
      isDirectSale
      submit={submit}
    />
  );
}
