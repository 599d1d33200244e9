import { Alert, Link } from '@mui/material';
import type { ReactElement } from 'react';
import { Link as RouterLink, useMatch } from 'react-router-dom';
import { t } from '@contract/i18n';
import { useRead } from '../../dataProvider/hooks';
import { useActsAs, useSession } from '../../state/session';
import { rich } from '../../ui/rich';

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
        {rich('{failed, plural, one {# mail} other {# mails}} could not be sent. <link>See why</link>', {
          failed,
          link: (text) => (
            <Link component={RouterLink} to="/app/settings/admin?tab=jobs" color="inherit" underline="always">
              {text}
            </Link>
          ),
        })}
      </Alert>
    );
  return (
    <Alert severity="warning" sx={{ mb: 3 }}>
      {t('No mail server is set, so invitations, reset links and notices reach nobody.')}{' '}
      {Boolean(unsent) &&
        `${t('{unsent, plural, one {# mail} other {# mails}} went undelivered in the last week.', { unsent: unsent ?? 0 })} `}
      <Link component={RouterLink} to="/app/settings/admin?tab=mail" color="inherit" underline="always">
        {t('See the mail settings')}
      </Link>
    </Alert>
  );
}
