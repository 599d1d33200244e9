import { Stack } from '@mui/material';
import type { ReactElement } from 'react';
import { t } from '@contract/i18n';
import { useSession } from '../../state/session';
import { PageHeader } from '../../ui/PageHeader';
import { RecordLink } from '../../ui/RecordLink';
import { Pipeline } from './Pipeline';
import { Statement } from './Statement';

export default function OwnStatement(): ReactElement {
  const { company } = useSession();
  return (
    <>
      <PageHeader
        title={t('Statement')}
        trail={[<RecordLink resource="partners" to={company} />]}
        summary={t('Your pipeline, and what you bought and resold. Amounts are before tax.')}
      />
      <Stack spacing={3}>
        <Pipeline vendorId={company.id} />
        <Statement vendorId={company.id} />
      </Stack>
    </>
  );
}
