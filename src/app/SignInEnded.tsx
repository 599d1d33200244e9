import { Button, Dialog, DialogActions, DialogContent, DialogTitle } from '@mui/material';
import { useAtomValue, useSetAtom } from 'jotai';
import type { ReactElement } from 'react';
import { sessionAtom, signInEndedAtom } from '../state/session';

export function SignInEnded(): ReactElement {
  const setSession = useSetAtom(sessionAtom);
  return (
    <Dialog open={useAtomValue(signInEndedAtom)} maxWidth="sm">
      <DialogTitle>Your sign-in has ended</DialogTitle>
      <DialogContent>Sign in again to come back to this page. Text that you were typing is kept.</DialogContent>
      <DialogActions sx={{ p: 2 }}>
        <Button variant="contained" onClick={() => setSession(null)}>
          Sign in
        </Button>
      </DialogActions>
    </Dialog>
  );
}
