import { Alert, Box, Link, Typography } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { useNotify } from 'react-admin';
import { Link as RouterLink, useNavigate } from 'react-router-dom';
import { formatInstant } from '@contract/dates';
import { t } from '@contract/i18n';
import type { Integration, IntegrationChanges } from '@contract/schemas/integrations';
import { dataProvider } from '../../dataProvider';
import { useDeleteRecord } from '../../dataProvider/hooks';
import { ActionButton } from '../../ui/ActionButton';
import { Facts } from '../../ui/Facts';
import { FormDialog, MAIN } from '../../ui/forms/FormDialog';
import { MoreActions, QUIET } from '../../ui/MoreActions';
import { PageTabs } from '../../ui/PageTabs';
import { RecordPage, WithRecord } from '../../ui/RecordPage';
import { ShownOnce } from '../../ui/ShownOnce';
import { Deliveries } from './Deliveries';
import { IntegrationForm } from './IntegrationForm';
import { HealthChip } from './parts';

const TRAIL = [
  <Link component={RouterLink} to="/app/integrations" color="inherit">
    {t('Integrations')}
  </Link>,
];

function Steps({ steps }: { steps: string[] }): ReactElement {
  return (
    <div>
      <Typography variant="h3" component="h2" sx={{ mb: 1.25, pb: 1, borderBottom: 1, borderColor: 'divider' }}>
        {t('How to set it up')}
      </Typography>
      <Box component="ol" sx={{ m: 0, pl: 2.5, display: 'grid', gap: 1, color: 'text.secondary' }}>
        {steps.map((step) => (
          <Typography component="li" key={step}>
            {step}
          </Typography>
        ))}
      </Box>
    </div>
  );
}

function ConsentButton({ integration: { id, kindName, connected } }: { integration: Integration }): ReactElement {
  return (
    <ActionButton
      label={t('Connect with {kindName}', { kindName })}
      button={connected ? undefined : MAIN}
      action={() => dataProvider.call('POST /integrations/:id/authenticate', { id }).then(dataProvider.handOver)}
    />
  );
}

function Offer({ kind }: { kind: Integration }): ReactElement {
  const navigate = useNavigate();
  const [made, setMade] = useState<{ integration: Integration; signingSecret?: string }>();
  const open = ({ id }: Integration): void => void navigate(`/app/integrations/${id}`, { replace: true });
  async function connect(values: IntegrationChanges): Promise<void> {
    const reply = await dataProvider.call('POST /integrations', { body: { ...values, kind: kind.kind } });
    if (reply.signingSecret) setMade(reply);
    else open(reply.integration);
  }
  return (
    <RecordPage
      title={kind.name}
      trail={TRAIL}
      summary={kind.summary}
      actions={kind.offersConsent && <ConsentButton integration={kind} />}
      notices={
        kind.offersConsent && (
          <Alert severity="info">
            {t('Connecting with {kind} needs no token. The form below is the fallback.', { kind: kind.name })}
          </Alert>
        )
      }
      aside={<Steps steps={kind.steps} />}
    >
      <IntegrationForm integration={kind} save={connect} />
      {made?.signingSecret && (
        <ShownOnce
          title={t('Copy the signing secret')}
          secret={made.signingSecret}
          onClose={() => open(made.integration)}
        />
      )}
    </RecordPage>
  );
}

function Actions({ integration: { id, can, enabled, kindName } }: { integration: Integration }): ReactElement {
  const remove = useDeleteRecord('integrations');
  const [secret, setSecret] = useState<string>();
  const navigate = useNavigate();
  const notify = useNotify();
  return (
    <MoreActions>
      {can.includes('backfill') && (
        <FormDialog
          label={t('Send open findings')}
          button={QUIET}
          text={t(
            'Each open finding in the chosen projects and severities becomes a ticket in {kindName}, unless it has one.',
            { kindName },
          )}
          submit={async () =>
            notify(
              t('{queued, plural, one {# ticket} other {# tickets}} queued.', {
                queued: (await dataProvider.call('POST /integrations/:id/backfill', { id })).queued,
              }),
              {
                type: 'success',
              },
            )
          }
        />
      )}
      {can.includes('rotate') && (
        <FormDialog
          label={t('Replace signing secret')}
          isFinal
          button={QUIET}
          text={t('For a day, requests carry a signature for the old secret too.')}
          submit={async () =>
            setSecret((await dataProvider.call('POST /integrations/:id/rotate', { id })).signingSecret)
          }
        />
      )}
      {enabled && (
        <ActionButton
          label={t('Switch off')}
          button={QUIET}
          action={() => dataProvider.call('POST /integrations/:id', { id, body: { enabled: false } })}
        />
      )}
      <FormDialog
        label={t('Remove integration')}
        isFinal
        button={{ ...QUIET, color: 'error' }}
        isDestructive
        text={t(
          'Its credentials and its log are erased, and what is waiting is not sent. What is in {kindName} already stays there.',
          { kindName },
        )}
        submit={() => remove(id).then(() => navigate('/app/integrations'))}
      />
      {secret && (
        <ShownOnce title={t('Copy the signing secret')} secret={secret} onClose={() => setSecret(undefined)} />
      )}
    </MoreActions>
  );
}

function Connected({ integration }: { integration: Integration }): ReactElement {
  const { id, can, health, problem, enabled, waiting, failed, workedAt, polledAt, hasConsent } = integration;
  const notify = useNotify();
  const [tested, setTested] = useState<string>();
  async function test(): Promise<void> {
    setTested(undefined);
    setTested((await dataProvider.call('POST /integrations/:id/test', { id })).result);
  }
  const save = (values: IntegrationChanges): Promise<unknown> =>
    dataProvider
      .call('POST /integrations/:id', { id, body: values })
      .then(() => notify(t('Saved.'), { type: 'success' }));
  const log = { key: 'deliveries', label: t('Deliveries'), content: <Deliveries integration={integration} /> };
  return (
    <RecordPage
      title={integration.name}
      trail={TRAIL}
      status={<HealthChip state={health} />}
      summary={integration.summary}
      actions={
        <>
          {integration.offersConsent && (problem || !hasConsent) && <ConsentButton integration={integration} />}
          {can.includes('poll') && (
            <ActionButton
              label={t('Check tickets now')}
              action={() => dataProvider.call('POST /integrations/:id/poll', { id })}
              done={t('The tickets were checked.')}
            />
          )}
          {can.includes('test') && (
            <ActionButton label={t('Test connection')} button={enabled ? MAIN : undefined} action={test} />
          )}
          {!enabled && (
            <ActionButton
              label={t('Switch on')}
              button={MAIN}
              action={() => dataProvider.call('POST /integrations/:id', { id, body: { enabled: true } })}
            />
          )}
        </>
      }
      notices={
        <>
          {problem && (
            <Alert severity="error">
              {problem}{' '}
              <Link component={RouterLink} to="?tab=settings" replace color="inherit" underline="always">
                {t('Open the settings')}
              </Link>
            </Alert>
          )}
          {tested && !problem && <Alert severity="success">{tested}</Alert>}
          {health === 'unfinished' && (
            <Alert severity="info">{t('The consent is given. Fill in the rest and save.')}</Alert>
          )}
          {!enabled && (
            <Alert severity="warning">
              {t('Nothing is sent while this is off. Deliveries wait until you switch it on.')}
            </Alert>
          )}
          {Boolean(failed) && (
            <Alert severity="warning">
              {t('{failed, plural, one {# delivery} other {# deliveries}} failed. The log says why.', {
                failed: failed ?? 0,
              })}
            </Alert>
          )}
        </>
      }
      aside={
        <>
          <Facts
            title={t('Health')}
            facts={{
              [t('Service::outside')]: integration.kindName,
              [t('Access')]: hasConsent && t('By consent'),
              [t('Last worked')]: workedAt && formatInstant(workedAt),
              [t('Last checked')]: polledAt && formatInstant(polledAt),
              [t('Waiting')]: waiting,
            }}
          />
          <Steps steps={integration.steps} />
          <Actions integration={integration} />
        </>
      }
    >
      <PageTabs
        tabs={[
          health !== 'unfinished' && log,
          { key: 'settings', label: t('Settings'), content: <IntegrationForm integration={integration} save={save} /> },
        ]}
      />
    </RecordPage>
  );
}

export default function IntegrationPage(): ReactElement {
  return (
    <WithRecord<Integration>>
      {(each) => (each.connected ? <Connected integration={each} /> : <Offer kind={each} />)}
    </WithRecord>
  );
}
