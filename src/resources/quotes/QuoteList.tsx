import { Button } from '@mui/material';
import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { t } from '@contract/i18n';
import { QUOTE_STATUS_LABELS } from '@contract/lifecycles/quotes';
import { SELLERS } from '@contract/roles';
import { useActsAs, useSession } from '../../state/session';
import { choicesOf } from '../../ui/format';
import { ChoiceFilter } from '../../ui/lists/ChoiceFilter';
import { ListPage } from '../../ui/lists/ListPage';
import { AskForTest } from '../requests/RequestTable';
import { VendorFilter } from '../vendors/VendorFilter';
import { QuoteTable } from './QuoteTable';

export default function QuoteList(): ReactElement {
  const isCustomer = useSession().user.accountType === 'customer';
  const isSeller = useActsAs()(...SELLERS);
  return (
    <ListPage
      title={t('Quotes')}
      noun="quote"
      actions={
        <>
          {isSeller && (
            <Button component={Link} to="/app/clauses" variant="outlined">
              {t('Reusable text')}
            </Button>
          )}
          <Button component={Link} to="/app/requests" variant="outlined">
            {t('Requests')}
          </Button>
          {isSeller && (
            <Button component={Link} to="/app/quotes/create" variant="contained">
              {t('New quote')}
            </Button>
          )}
          <AskForTest />
        </>
      }
      filters={
        <>
          <ChoiceFilter
            label={t('Status')}
            source="status"
            choices={choicesOf(QUOTE_STATUS_LABELS).filter(({ id }) => !isCustomer || id !== 'draft')}
          />
          <ChoiceFilter
            label={t('Kind')}
            source="kind"
            choices={choicesOf({ new: t('New'), renewal: t('Renewal'), change: t('Change') })}
          />
          <VendorFilter source="sellerId" />
        </>
      }
    >
      <QuoteTable withinCustomer={isCustomer} />
    </ListPage>
  );
}
