import { Alert, Button, Stack, TextField } from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { t } from '@contract/i18n';
import { dataProvider } from '../../dataProvider';
import { messageOf } from '../../dataProvider/failure';
import { showPasskey } from '../../dataProvider/passkeys';
import { REQUIRED, Text } from './inputs';

const WHOLE_CODE = /^(\d{6}|[a-z\d]{24})$/i;

/** What a sensitive change asks for: the password and a recent code, a passkey, or the company's provider. Its form must keep no draft. */
export function PasswordAgain({ source = 'password' }: { source?: string }): ReactElement {
  // A confirmation may come from another tab, and lapses.
  const { data, refetch } = useQuery({
    queryKey: ['confirmation'],
    queryFn: () => dataProvider.call('GET /users/me/confirmation'),
    refetchInterval: 3000,
    gcTime: 0,
  });
  const { needsPassword = true, needsCode, hasPasskey, hasProvider } = data ?? {};
  const {
    mutate: show,
    error,
    isPending,
  } = useMutation({
    mutationFn: async (code?: string) =>
      dataProvider.call('POST /users/me/confirmation', { body: code ? { code } : { passkey: await showPasskey() } }),
    onSuccess: () => refetch(),
  });
  if (!needsPassword && !needsCode)
    return <Alert severity="success">{t('You have confirmed that this is you.')}</Alert>;
  return (
    <Stack spacing={1}>
      {needsPassword && (
        <Text
          source={source}
          label={t('Your current password')}
          type="password"
          shouldUnregister
          autoComplete="current-password"
          validate={REQUIRED}
        />
      )}
      {needsCode && (
        <TextField
          label={t('Your present code')}
          helperText={t('From your authenticator app, or a recovery code. It is checked as you type.')}
          autoComplete="one-time-code"
          onChange={({ target: { value } }) => WHOLE_CODE.test(value.replace(/[\s-]/g, '')) && show(value)}
        />
      )}
      <Stack direction="row" sx={{ flexWrap: 'wrap', gap: 1 }}>
        {hasPasskey && (
          <Button loading={isPending} onClick={() => show(undefined)}>
            {t('Use a passkey instead')}
          </Button>
        )}
        {hasProvider && needsPassword && (
          <Button href="/auth/sso?purpose=confirm" target="_blank">
            {t('Confirm at your provider instead')}
          </Button>
        )}
      </Stack>
      {error && <Alert severity="error">{messageOf(error)}</Alert>}
    </Stack>
  );
}
