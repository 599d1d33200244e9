import BellIcon from '@mui/icons-material/NotificationsOutlined';
import { Badge, IconButton } from '@mui/material';
import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { t } from '@contract/i18n';
import { RESULT_READERS } from '@contract/lifecycles/findings';
import { useRead } from '../../dataProvider/hooks';
import { useActsAs } from '../../state/session';

export function InboxButton(): ReactElement | false {
  const getsAlerts = useActsAs()(...RESULT_READERS);
  const unread = useRead('GET /alerts', { query: { read: false, limit: 1 }, enabled: getsAlerts }).data?.count ?? 0;
  return (
    getsAlerts && (
      <IconButton
        component={Link}
        to="/app/alerts"
        aria-label={unread > 0 ? t('Inbox, {unread} unread', { unread }) : t('Inbox')}
      >
        <Badge badgeContent={unread} color="primary">
          <BellIcon fontSize="small" />
        </Badge>
      </IconButton>
    )
  );
}
