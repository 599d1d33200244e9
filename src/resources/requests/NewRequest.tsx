import { Card } from '@mui/material';
import type { ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import { t } from '@contract/i18n';
import type { RequestInput } from '@contract/schemas/requests';
import { useCreateRecord } from '../../dataProvider/hooks';
import { RequestForm, type RequestValues } from '../../shared/RequestForm';
import { useSession } from '../../state/session';
import { useDraft } from '../../ui/forms/drafts';
import { PageHeader } from '../../ui/PageHeader';
import { WithReply } from '../../ui/settings';

export default function NewRequest(): ReactElement {
  const { company } = useSession();
  const navigate = useNavigate();
  const create = useCreateRecord('requests');
  const draft = useDraft<RequestValues>('new-request', { serviceIds: [], typed: {} });
  async function submit(values: RequestInput): Promise<void> {
    await navigate(`/app/requests/${(await create(values, `customers/${company.id}`)).id}`, { replace: true });
  }
  return (
    <>
      <PageHeader
        title={t('Ask for a test')}
        summary={t('It commits you to nothing. You get a quote or, if a paid round is left, dates.')}
      />
      <Card sx={{ p: { xs: 2, sm: 3 }, maxWidth: 720 }}>
        <WithReply read="GET /requests/services">
          {({ services }) => <RequestForm {...{ services, draft, submit }} />}
        </WithReply>
      </Card>
    </>
  );
}
