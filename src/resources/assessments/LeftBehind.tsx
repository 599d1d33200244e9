import { Alert, AlertTitle, Box } from '@mui/material';
import type { ReactElement } from 'react';
import { t } from '@contract/i18n';
import { dataProvider } from '../../dataProvider';
import { useAll } from '../../dataProvider/hooks';
import { ActionButton } from '../../ui/ActionButton';
import { QUIET } from '../../ui/Rows';

export function LeftBehind({ assessmentId }: { assessmentId: string }): ReactElement | null {
  const { data = [] } = useAll(`assessments/${assessmentId}/logentries`, { only: 'left-behind' });
  if (data.length === 0) return null;
  return (
    <Alert severity="warning" sx={{ '& .MuiAlert-message': { flex: 1 } }}>
      <AlertTitle>{t('Left behind, and still to be cleaned up')}</AlertTitle>
      {data.map(({ id, leftBehind, target, user }) => (
        <Box
          key={id}
          sx={{
            display: 'flex',
            flexWrap: 'wrap',
            alignItems: 'center',
            justifyContent: 'space-between',
            overflowWrap: 'anywhere',
          }}
        >
          {[leftBehind, target, user.name].filter(Boolean).join(' · ')}
          <ActionButton
            label={t('Mark as cleaned up')}
            button={{ ...QUIET, color: 'inherit' }}
            action={() => dataProvider.call('POST /logentries/:id', { id, body: { isCleanedUp: true } })}
            done={t('Marked as cleaned up.')}
          />
        </Box>
      ))}
    </Alert>
  );
}
