import { Alert, Button } from '@mui/material';
import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { formatDate } from '@contract/dates';
import { t } from '@contract/i18n';
import { useRead } from '../../dataProvider/hooks';

/** Reminds an engineer of the earliest past week whose hours they have not confirmed. */
export function OpenWeeks(): ReactElement | null {
  const weekOf = useRead('GET /timesheet').data?.timesheet.openWeeks[0];
  if (!weekOf) return null;
  return (
    <Alert
      severity="info"
      action={
        <Button component={Link} to={`/app/time?weekOf=${weekOf}`} color="inherit" size="small">
          {t('Open::verb')}
        </Button>
      }
    >
      {t('Your hours for the week of {weekOf} are not confirmed yet.', { weekOf: formatDate(weekOf) })}
    </Alert>
  );
}
