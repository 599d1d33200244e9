import { Box, Button, Dialog, DialogActions, DialogContent, DialogTitle, Typography } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { formatInstant } from '@contract/dates';
import { t } from '@contract/i18n';
import type { Assessment } from '@contract/schemas/assessments';
import type { Credential } from '@contract/schemas/credentials';
import { dataProvider } from '../../dataProvider';
import { useAll, useCreateRecord, useDeleteRecord } from '../../dataProvider/hooks';
import { ActionButton } from '../../ui/ActionButton';
import { CopyBox } from '../../ui/CopyBox';
import { dayOf } from '../../ui/format';
import { FormDialog, SMALL } from '../../ui/forms/FormDialog';
import { REQUIRED, Text } from '../../ui/forms/inputs';
import { Identity } from '../../ui/Identity';
import { QUIET, Row, Rows } from '../../ui/Rows';
import { Section } from '../../ui/Section';

/** The secret is kept only while this dialog is open, and in no cache. */
function Reveal({ credential: { id, label } }: { credential: Credential }): ReactElement {
  const [secret, setSecret] = useState<string>();
  const hide = (): void => setSecret(undefined);
  const reveal = async (): Promise<void> =>
    setSecret((await dataProvider.call('POST /credentials/:id/reveal', { id })).secret);
  return (
    <>
      <ActionButton label={t('Reveal')} button={SMALL} action={reveal} />
      {secret !== undefined && (
        <Dialog open onClose={hide}>
          <DialogTitle>{label}</DialogTitle>
          <DialogContent>
            <Typography color="textSecondary" sx={{ mb: 2 }}>
              {t('This view has been logged, and the customer can see that.')}
            </Typography>
            <CopyBox text={secret} />
          </DialogContent>
          <DialogActions>
            <Button onClick={hide}>{t('Hide')}</Button>
          </DialogActions>
        </Dialog>
      )}
    </>
  );
}

function CredentialRow({ credential }: { credential: Credential }): ReactElement {
  const { id, label, can, createdBy, createdAt, views } = credential;
  const remove = useDeleteRecord('credentials');
  return (
    <Row
      actions={
        <>
          <FormDialog
            label={t('Erase')}
            button={QUIET}
            title={t('Erase “{label}”?', { label })}
            text={t('The testers can no longer read it. This cannot be undone.')}
            isDestructive
            submit={() => remove(id)}
            done={t('Credentials erased.')}
          />
          {can.includes('reveal') && <Reveal credential={credential} />}
        </>
      }
    >
      <div>
        <Identity
          name={label}
          details={[
            t('From {createdBy}', { createdBy: createdBy.name }),
            dayOf(createdAt),
            views.length === 0 && t('Not viewed yet'),
          ]}
        />
        {views.length > 0 && (
          <Box component="details" sx={{ typography: 'caption', color: 'text.secondary' }}>
            <Box component="summary" sx={{ cursor: 'pointer', py: 0.5 }}>
              {t('Viewed {count, plural, one {# time} other {# times}}', { count: views.length })}
            </Box>
            {views.map(({ name, at }, index) => (
              <div key={index}>{`${name}, ${formatInstant(at)}`}</div>
            ))}
          </Box>
        )}
      </div>
    </Row>
  );
}

export function Credentials({ assessment: { id, can, credentialCount } }: { assessment: Assessment }): ReactElement {
  const create = useCreateRecord(`assessments/${id}/credentials`);
  const isOpen = can.includes('handOverCredentials');
  const promise = t(
    'They are stored encrypted, shown only to this project’s engineers, logged on each view and erased when the assessment is closed.',
  );
  const title = credentialCount
    ? t('{credentialCount, plural, one {# set} other {# sets}} handed over', { credentialCount })
    : t('No credentials yet');
  return (
    <Section
      title={t('Test credentials')}
      flush
      actions={
        isOpen && (
          <FormDialog
            label={t('Hand over credentials')}
            text={promise}
            submitLabel={t('Hand over')}
            submit={(values) => create(values)}
            done={t('Credentials handed over.')}
          >
            <Text
              source="label"
              label={t('What they are for')}
              autoFocus
              validate={REQUIRED}
              helperText={t('Such as “Admin account, staging”. This is not encrypted.')}
            />
            <Text
              source="secret"
              label={t('User name, password and anything else needed')}
              multiline
              minRows={4}
              autoComplete="off"
              spellCheck={false}
              validate={REQUIRED}
            />
          </FormDialog>
        )
      }
    >
      <Rows
        list={useAll(`assessments/${id}/credentials`)}
        empty={
          isOpen
            ? { title, text: promise }
            : {
                title: t('No credentials are kept'),
                text: t('Any that were handed over were erased when this assessment ended.'),
              }
        }
      >
        {(credentials) =>
          credentials.map((credential) => <CredentialRow key={credential.id} credential={credential} />)
        }
      </Rows>
    </Section>
  );
}
