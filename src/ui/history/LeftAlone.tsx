import { Button, Dialog, DialogActions, DialogContent, DialogTitle, Stack, Typography } from '@mui/material';
import { useAtom } from 'jotai';
import type { ReactElement } from 'react';
import { t } from '@contract/i18n';
import { leftAloneAtom } from '../../state/undo';
import { Identity } from '../Identity';

export default function LeftAlone(): ReactElement | null {
  const [result, setResult] = useAtom(leftAloneAtom);
  if (!result) return null;
  const close = (): void => setResult(null);
  return (
    <Dialog open onClose={close}>
      <DialogTitle>
        {result.undone > 0
          ? t('{undone, plural, one {# change} other {# changes}} undone', { undone: result.undone })
          : t('Nothing was undone')}
      </DialogTitle>
      <DialogContent>
        <Typography color="textSecondary" sx={{ mb: 2 }}>
          {t('{count, plural, one {# record is left as it is} other {# records are left as they are}}', {
            count: result.left.length,
          })}
          :
        </Typography>
        <Stack spacing={1.5}>
          {result.left.map(({ name, reason }, index) => (
            <Identity key={index} name={name || t('This one')} details={[reason]} />
          ))}
        </Stack>
      </DialogContent>
      <DialogActions sx={{ px: 3, py: 2 }}>
        <Button variant="contained" onClick={close}>
          {t('Done')}
        </Button>
      </DialogActions>
    </Dialog>
  );
}
