import { Stack } from '@mui/material';
import type { ReactElement } from 'react';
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
        title="Statement"
        trail={[<RecordLink resource="partners" to={company} />]}
        summary="Your pipeline, and what you bought and resold. Amounts are before tax."
      />
      <Stack spacing={3}>
        <Pipeline vendorId={company.id} />
        <Statement vendorId={company.id} />
      </Stack>
    </>
  );
}
