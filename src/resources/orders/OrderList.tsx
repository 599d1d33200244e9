import type { ReactElement } from 'react';
import { t } from '@contract/i18n';
import { useActsAs } from '../../state/session';
import { ListPage } from '../../ui/lists/ListPage';
import { OrderTable } from './OrderTable';

export default function OrderList(): ReactElement {
  return (
    <ListPage title={t('Orders')} noun="order">
      <OrderTable isResold={!useActsAs()('sales')} />
    </ListPage>
  );
}
