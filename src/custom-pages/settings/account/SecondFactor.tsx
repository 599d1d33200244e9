import { MINUTE_MS } from '@contract/constants';
import { t } from '@contract/i18n';
import type { Factor } from '@contract/schemas/factors';
import { Alert, Box, Button, Dialog, DialogActions, DialogContent, DialogTitle, Typography } from '@mui/material';
import { useEffect, useRef, useState, type ReactElement } from 'react';
import { reloadSessionEverywhere } from '../../../authProvider/session';
import { dataProvider } from '../../../dataProvider';
import { messageOf } from '../../../dataProvider/failure';
import { useRead } from '../../../dataProvider/hooks';
import { makePasskey } from '../../../dataProvider/passkeys';
import { useSession } from '../../../state/session';
import { dayOf } from '../../../ui/format';
import { FormDialog } from '../../../ui/forms/FormDialog';
import { REQUIRED, Text } from '../../../ui/forms/inputs';
import { PasswordAgain } from '../../../ui/forms/PasswordAgain';
import { Section } from '../../../ui/Section';
import { SettingRow } from '../../../ui/settings';
import { RowsSkeleton } from '../../../ui/Skeletons';
import { AuthenticatorKey, RecoveryCodes } from '../../auth/Enrollment';

/** Each call gives another key, so this one is not left to the query cache, which would fetch it again. */
function PendingKey(): ReactElement {
  const [key, setKey] = useState<{ secret: string; otpauthUrl: string }>();
  const [problem, setProblem] = useState<string>();
  useEffect(
    () => void dataProvider.call('GET /users/me/mfa').then(setKey, (error: unknown) => setProblem(messageOf(error))),
    [],
  );
  if (problem) return <Alert severity="error">{problem}</Alert>;
  return <Box sx={{ pb: 2 }}>{key ? <AuthenticatorKey {...key} /> : <RowsSkeleton rows={2} />}</Box>;
}

function FactorRow({
  factor: { id, name, host, createdAt, usedAt },
  isOnly,
}: {
  factor: Factor;
  isOnly: boolean;
}): ReactElement {
  const facts = [
    host ? t('Passkey for {host}', { host }) : t('App'),
    t('Added {createdAt}', { createdAt: dayOf(createdAt) }),
    usedAt && t('Last used {usedAt}', { usedAt: dayOf(usedAt) }),
  ];
  return (
    <SettingRow title={name} text={facts.filter(Boolean).join(' · ')}>
      {!isOnly && (
        <FormDialog<{ password?: string }>
          label={t('Remove')}
          title={t('Remove {name}?', { name })}
          text={t('It stops working, and your other devices are signed out.')}
          isDestructive
          done={t('It is removed.')}
          submit={dataProvider.submitTo('DELETE /users/me/factors/:id', { id })}
        >
          <PasswordAgain />
        </FormDialog>
      )}
    </SettingRow>
  );
}

export function SecondFactor(): ReactElement {
  const { recoveryCodesLeft } = useSession().profile;
  const [codes, setCodes] = useState<string[]>();
  const factors = useRead('GET /users/me/factors').data?.factors ?? [];
  const made = useRef({ passkey: {}, until: 0 });
  const newApp = (
    <>
      <PendingKey />
      <Text source="code" label={t('Code from the app')} autoComplete="one-time-code" validate={REQUIRED} />
      <PasswordAgain />
    </>
  );
  const showingCodes =
    <Values,>(send: (values: Values) => Promise<{ codes: string[] }>) =>
    async (values: Values) => {
      setCodes((await send(values)).codes);
      await reloadSessionEverywhere();
    };
  return (
    <Section title={t('Second factor')} flush>
      {factors.map((factor) => (
        <FactorRow key={factor.id} factor={factor} isOnly={factors.length === 1} />
      ))}
      <SettingRow title={t('Passkeys')} text={t('A passkey signs you in by itself, and cannot be phished.')}>
        <FormDialog<{ name: string; password?: string }>
          label={t('Add a passkey')}
          done={t('The passkey is added.')}
          submit={async (values) => {
            // A password that is refused must not cost a second passkey.
            if (!(Date.now() < made.current.until))
              made.current = { passkey: await makePasskey(), until: Date.now() + 4 * MINUTE_MS };
            await dataProvider.call('POST /users/me/passkeys', { body: { ...values, passkey: made.current.passkey } });
            made.current.until = 0;
          }}
        >
          <Text source="name" label={t('Name')} helperText={t('Such as Work laptop.')} validate={REQUIRED} autoFocus />
          <PasswordAgain />
        </FormDialog>
      </SettingRow>
      <SettingRow title={t('Authenticator apps')} text={t('An app gives the code that follows your password.')}>
        <FormDialog
          label={t('Add an app')}
          done={t('The app is added.')}
          submit={dataProvider.submitTo('POST /users/me/mfa')}
        >
          <Text source="name" label={t('Name')} helperText={t('Such as Spare phone.')} validate={REQUIRED} autoFocus />
          {newApp}
        </FormDialog>
        {factors.some(({ kind }) => kind === 'app') && (
          <FormDialog
            label={t('Replace authenticator')}
            text={t('Your present apps and recovery codes stop working, and your other devices are signed out.')}
            submit={showingCodes(dataProvider.submitTo('POST /users/me/mfa'))}
          >
            {newApp}
          </FormDialog>
        )}
      </SettingRow>
      <SettingRow
        title={t('Recovery codes')}
        text={t(
          'You have {recoveryCodesLeft, plural, one {# unused code} other {# unused codes}}, for when an app or a passkey is lost.',
          { recoveryCodesLeft },
        )}
      >
        <FormDialog
          label={t('Make new codes')}
          text={t('Your present codes stop working.')}
          submit={showingCodes(dataProvider.submitTo('POST /users/me/mfa/codes'))}
        >
          <PasswordAgain />
        </FormDialog>
      </SettingRow>
      {codes && (
        <Dialog open maxWidth="sm">
          <DialogTitle>{t('Save your recovery codes')}</DialogTitle>
          <DialogContent>
            <Typography sx={{ mb: 2 }}>{t('Each signs you in once. They are not shown again.')}</Typography>
            <RecoveryCodes codes={codes} />
          </DialogContent>
          <DialogActions sx={{ p: 2 }}>
            <Button variant="contained" onClick={() => setCodes(undefined)}>
              {t('I have saved them')}
            </Button>
          </DialogActions>
        </Dialog>
      )}
    </Section>
  );
}
