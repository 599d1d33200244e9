import { Alert, Button, LinearProgress, Stack, Typography } from '@mui/material';
import { useEffect, useRef, useState, type ReactElement } from 'react';
import { formatDate, formatInstant } from '@contract/dates';
import { t } from '@contract/i18n';
import type { AttestationCheck } from '@contract/schemas/reports';
import { authProvider } from '../../authProvider';
import { ApiFailure, messageOf } from '../../dataProvider/failure';
import { Facts } from '../../ui/Facts';
import { AuthHeading } from '../auth/AuthForm';
import { useToken } from '../auth/mailed-link';

async function sha256Of(file: File): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', await file.arrayBuffer()));
  return [...digest].map((byte) => byte.toString(16).padStart(2, '0')).join('');
}

function CompareCopy({ sha256 }: { sha256: string }): ReactElement {
  const [isSame, setIsSame] = useState<boolean>();
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button variant="outlined" onClick={() => picker.current?.click()}>
        {t('Compare your copy')}
      </Button>
      <input
        ref={picker}
        type="file"
        accept=".pdf"
        hidden
        onChange={({ target }) => {
          const file = target.files?.[0];
          if (file) void sha256Of(file).then((found) => setIsSame(found === sha256));
          target.value = '';
        }}
      />
      {isSame === undefined ? (
        <Typography color="textSecondary">
          {t('The file is compared in your browser and is not sent anywhere.')}
        </Typography>
      ) : (
        <Alert severity={isSame ? 'success' : 'error'}>
          {isSame ? t('Your copy is the file that was issued.') : t('Your copy differs from the file that was issued.')}
        </Alert>
      )}
    </>
  );
}

/** For a third party, who has no account. */
export default function CheckLetter(): ReactElement {
  const token = useToken();
  const [state, setState] = useState<{ attestation: AttestationCheck } | { error: unknown }>();
  useEffect(() => {
    authProvider.call('GET /attestation', { query: { token } }).then(setState, (error: unknown) => setState({ error }));
  }, [token]);

  if (!state) return <LinearProgress aria-label={t('Checking')} />;
  if ('error' in state)
    return state.error instanceof ApiFailure && [400, 404].includes(state.error.status) ? (
      <AuthHeading
        title={t('No letter has this link')}
        text={t('Check that you have the whole link. If you have, do not rely on the letter.')}
      />
    ) : (
      <AuthHeading title={t('The letter could not be checked')} text={messageOf(state.error)} />
    );
  const { letter, revokedAt } = state.attestation;
  if (!letter)
    return (
      <AuthHeading
        title={t('This letter is revoked')}
        text={t('It was revoked on {revokedAt}. Ask its sender for a new one.', {
          revokedAt: formatInstant(revokedAt ?? ''),
        })}
      />
    );
  return (
    <Stack spacing={2.5}>
      <AuthHeading
        title={t('This letter is genuine')}
        text={t('{firm} issued it. Your copy should say the same as this page.', { firm: letter.firm })}
      />
      <Facts
        facts={{
          [t('Customer')]: letter.customer,
          [t('Test::assessment')]: letter.assessment,
          [t('Tested::dates')]: letter.testDates,
          [t('Issued')]: formatDate(letter.issuedOn),
          'SHA-256': <code>{letter.sha256}</code>,
        }}
      />
      {isSecureContext && <CompareCopy sha256={letter.sha256} />}
    </Stack>
  );
}
