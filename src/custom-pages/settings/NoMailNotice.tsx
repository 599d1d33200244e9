import { Alert, Link } from '@mui/material';
import type { ReactElement } from 'react';
import { Link as RouterLink, useMatch } from 'react-router-dom';
import { countOf } from '@contract/text';
import { useRead } from '../../dataProvider/hooks';
import { useActsAs, useSession } from '../../state/session';

/** On the admin's home page, while the portal has no mail server or mail has failed. */
export function NoMailNotice(): ReactElement | null {
  const { sendsMail } = useSession().firm;
  const [isAdmin, isHome] = [useActsAs()('admin'), useMatch('/app') !== null];
  const isShown = isAdmin && isHome;
  const { unsent, failed = 0 } = useRead('GET /settings', { enabled: isShown }).data?.mail ?? {};
  if (!isShown || (sendsMail && failed === 0)) return null;
  if (sendsMail)
    return (
      <Alert severity="warning" sx={{ mb: 3 }}>
        {countOf(failed, 'mail')} could not be sent.{' '}
        <Link component={RouterLink} to="/app/settings/admin?tab=jobs" color="inherit" underline="always">
          See why
        </Link>
      </Alert>
    );
  return (
    <Alert severity="warning" sx={{ mb: 3 }}>
      No mail server is set, so invitations, reset links and notices reach nobody.{' '}
      {Boolean(unsent) && `${countOf(unsent ?? 0, 'mail')} went undelivered in the last week. `}
      <Link component={RouterLink} to="/app/settings/admin?tab=mail" color="inherit" underline="always">
        See the mail settings
      </Link>
    </Alert>
  );
}
