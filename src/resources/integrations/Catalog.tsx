import { Alert, Box, Button, Card, CardActionArea, Stack, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { t } from '@contract/i18n';
import type { Integration } from '@contract/schemas/integrations';
import { useAll } from '../../dataProvider/hooks';
import { Identity } from '../../ui/Identity';
import { PageHeader } from '../../ui/PageHeader';
import { Row } from '../../ui/Rows';
import { Section } from '../../ui/Section';
import { RowsSkeleton } from '../../ui/Skeletons';
import { HealthChip, KindIcon } from './parts';

function Connected({ integration }: { integration: Integration }): ReactElement {
  const { id, name, kindName, health, projectIds, waiting } = integration;
  const details = [
    kindName,
    projectIds.length > 0
      ? t('{count, plural, one {# project} other {# projects}}', { count: projectIds.length })
      : t('All projects'),
    ...(waiting ? [t('{waiting} waiting', { waiting })] : []),
  ];
  return (
    <Row actions={<HealthChip state={health} />}>
      <Identity name={name} to={`/app/integrations/${id}`} details={details} lead={<KindIcon of={integration} />} />
    </Row>
  );
}

function Offer({ kind }: { kind: Integration }): ReactElement {
  return (
    <Card>
      <CardActionArea
        component={Link}
        to={`/app/integrations/${kind.id}`}
        sx={{ p: 2, height: '100%', display: 'flex', alignItems: 'start', justifyContent: 'start', gap: 2 }}
      >
        <KindIcon of={kind} />
        <div>
          <Typography variant="h3">{kind.name}</Typography>
          <Typography color="textSecondary" sx={{ mt: 0.5 }}>
            {kind.summary}
          </Typography>
        </div>
      </CardActionArea>
    </Card>
  );
}

export default function Catalog(): ReactElement {
  const { data, error } = useAll('integrations');
  const connected = data?.filter((each) => each.connected) ?? [];
  return (
    <>
      <PageHeader
        title={t('Integrations')}
        summary={t('Send published findings to where the work gets done.')}
        actions={
          <Button component={Link} to="/app/api" variant="outlined">
            {t('API reference')}
          </Button>
        }
      />
      {error && <Alert severity="error">{error.message}</Alert>}
      {!data && !error && <RowsSkeleton />}
      <Stack spacing={2}>
        {connected.length > 0 && (
          <Section title={t('Connected')} flush>
            {connected.map((each) => (
              <Connected key={each.id} integration={each} />
            ))}
          </Section>
        )}
        {data && (
          <Typography variant="h2" sx={{ pt: connected.length > 0 ? 2 : 0 }}>
            {connected.length > 0 ? t('Connect another') : t('Choose one to connect')}
          </Typography>
        )}
        <Box sx={{ display: 'grid', gap: 2, gridTemplateColumns: 'repeat(auto-fill, minmax(280px, 1fr))' }}>
          {data?.map((each) => !each.connected && <Offer key={each.id} kind={each} />)}
        </Box>
      </Stack>
    </>
  );
}
