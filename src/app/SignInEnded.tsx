import { Button, Dialog, DialogActions, DialogContent, DialogTitle } from '@mui/material';
import { useAtomValue, useSetAtom } from 'jotai';
import { useState, type ReactElement } from 'react';
import { t } from '@contract/i18n';
import { authProvider } from '../authProvider';
import { useSignInClock } from '../authProvider/useSignInClock';
import { sessionAtom, signInEndedAtom, signInEndsAtom } from '../state/session';

// What was on the screen is not left for whoever walks by.
const HIDING = { backdrop: { sx: { bgcolor: 'background.default' } } };

function SignInEnding(): ReactElement {
  const isEnding = useSignInClock();
  const { canRenew } = useAtomValue(signInEndsAtom);
  const [isAccepted, setIsAccepted] = useState(false);
  return (
    <Dialog open={isEnding && (canRenew || !isAccepted)} maxWidth="sm">
      <DialogTitle>{t('Your sign-in is about to end')}</DialogTitle>
      <DialogContent>
        {canRenew
          ? t('You have been away for a while, so you will be signed out within two minutes.')
          : t('A sign-in lasts twelve hours, and yours ends within two minutes. Save your work now.')}
      </DialogContent>
      <DialogActions sx={{ p: 2 }}>
        <Button variant="contained" onClick={() => (canRenew ? void authProvider.renew() : setIsAccepted(true))}>
          {canRenew ? t('Stay signed in') : t('Continue')}
        </Button>
      </DialogActions>
    </Dialog>
  );
}

export function SignInEnded(): ReactElement {
  const setSession = useSetAtom(sessionAtom);
  return (
    <>
      <SignInEnding />
      <Dialog open={useAtomValue(signInEndedAtom)} maxWidth="sm" slotProps={HIDING}>
        <DialogTitle>{t('Your sign-in has ended')}</DialogTitle>
        <DialogContent>
          {t('Sign in again to come back to this page. Text that you were typing is kept.')}
        </DialogContent>
        <DialogActions sx={{ p: 2 }}>
          <Button variant="contained" onClick={() => setSession(null)}>
            {t('Sign in')}
          </Button>
        </DialogActions>
      </Dialog>
    </>
  );
}
