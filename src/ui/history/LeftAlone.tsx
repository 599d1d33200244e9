import { Button, Dialog, DialogActions, DialogContent, DialogTitle, Stack, Typography } from '@mui/material';
import { useAtom } from 'jotai';
import type { ReactElement } from 'react';
import { countOf } from '@contract/text';
import { leftAloneAtom } from '../../state/undo';
import { Identity } from '../Identity';

export default function LeftAlone(): ReactElement | null {
  const [result, setResult] = useAtom(leftAloneAtom);
  if (!result) return null;
  const close = (): void => setResult(null);
  return (
    <Dialog open onClose={close}>
      <DialogTitle>
        {result.undone > 0 ? `${countOf(result.undone, 'change')} undone` : 'Nothing was undone'}
      </DialogTitle>
      <DialogContent>
        <Typography color="textSecondary" sx={{ mb: 2 }}>
          {countOf(result.left.length, 'record is left as it is', 'records are left as they are')}:
        </Typography>
        <Stack spacing={1.5}>
          {result.left.map(({ name, reason }, index) => (
            <Identity key={index} name={name || 'This one'} details={[reason]} />
          ))}
        </Stack>
      </DialogContent>
      <DialogActions sx={{ px: 3, py: 2 }}>
        <Button variant="contained" onClick={close}>
          Done
        </Button>
      </DialogActions>
    </Dialog>
  );
}
