import {
  Button,
  Dialog,
  DialogActions,
  DialogContent,
  DialogTitle,
  FormControlLabel,
  Stack,
  Switch,
  Typography,
} from '@mui/material';
import { useState, type ReactElement } from 'react';
import { t } from '@contract/i18n';
import { dataProvider } from '../../../dataProvider';
import { useRead } from '../../../dataProvider/hooks';
import { ActionButton, useAction } from '../../../ui/ActionButton';
import { CopyBox } from '../../../ui/CopyBox';
import { MAIN } from '../../../ui/forms/FormDialog';

function FeedDialog({ onClose }: { onClose: () => void }): ReactElement {
  const feed = useRead('GET /calendarfeed').data?.feed;
  const [url, setUrl] = useState<string>();
  const { run } = useAction();
  const renew = async (): Promise<void> =>
    setUrl((await dataProvider.call('POST /calendarfeed', { body: { renew: true } })).feed.url);
  return (
    <Dialog open onClose={onClose}>
      <DialogTitle>{t('Your calendar feed')}</DialogTitle>
      <DialogContent>
        <Stack spacing={2}>
          <Typography color="textSecondary">
            {t(
              'Subscribe to the link in your calendar app to see your own bookings there. Anyone who holds it can read them. It is shown only once, and a new link ends the old one.',
            )}
          </Typography>
          {feed && url && <CopyBox text={location.origin + url} />}
          {feed && (
            <FormControlLabel
              label={t('Name customers and assessments in the feed')}
              control={
                <Switch
                  checked={feed.showCustomers}
                  onChange={(_event, showCustomers) =>
                    run(() => dataProvider.call('POST /calendarfeed', { body: { showCustomers } }))
                  }
                />
              }
            />
          )}
        </Stack>
      </DialogContent>
      <DialogActions sx={{ px: 3, pb: 2 }}>
        {feed && (
          <ActionButton
            label={t('End the feed')}
            button={{ variant: 'text', color: 'error' }}
            action={() => dataProvider.call('DELETE /calendarfeed')}
          />
        )}
        <Button color="inherit" onClick={onClose}>
          {t('Close')}
        </Button>
        <ActionButton
          label={feed ? t('Make a new link') : t('Make a link')}
          button={feed ? undefined : MAIN}
          action={renew}
        />
      </DialogActions>
    </Dialog>
  );
}

export function FeedButton(): ReactElement {
  const [isOpen, setIsOpen] = useState(false);
  return (
    <>
      <Button variant="outlined" onClick={() => setIsOpen(true)}>
        {t('Calendar feed')}
      </Button>
      {isOpen && <FeedDialog onClose={() => setIsOpen(false)} />}
    </>
  );
}
