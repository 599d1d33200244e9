import type { ReactElement } from 'react';
import { t } from '@contract/i18n';
import { REQUEST_STATUS_LABELS } from '@contract/lifecycles/requests';
import { SELLERS } from '@contract/roles';
import { useActsAs, useSession } from '../../state/session';
import { choicesOf } from '../../ui/format';
import { ChoiceFilter } from '../../ui/lists/ChoiceFilter';
import { ListPage } from '../../ui/lists/ListPage';
import { MailQuestions } from './MailQuestions';
import { AskForTest, RequestTable } from './RequestTable';

export default function RequestList(): ReactElement {
  const isCustomer = useSession().user.accountType === 'customer';
  const statuses = choicesOf(REQUEST_STATUS_LABELS).filter(({ id }) => !isCustomer || id !== 'invited');
  return (
    <ListPage
      title={t('Requests')}
      noun="request"
      actions={useActsAs()(...SELLERS) ? <MailQuestions /> : <AskForTest />}
      filters={<ChoiceFilter label={t('Status')} source="status" choices={statuses} />}
    >
      <RequestTable withinCustomer={isCustomer} />
    </ListPage>
  );
}
