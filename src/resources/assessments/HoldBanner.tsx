import { Alert, Link } from '@mui/material';
import type { ReactElement } from 'react';
import { Link as RouterLink, useLocation } from 'react-router-dom';
import { TEAM } from '@contract/roles';
import { useAll } from '../../dataProvider/hooks';
import { useActsAs, useSession } from '../../state/session';
import { rich } from '../../ui/rich';

/** Tells the team, on whatever page they have open, that a test must stop. */
export function HoldBanner(): ReactElement[] {
  const { user } = useSession();
  const { pathname } = useLocation();
  const { data = [] } = useAll('assessments', { onHold: true, stage: 'testing' }, { enabled: useActsAs()(...TEAM) });
  return data
    .filter(
      ({ id, hold, engineers }) =>
        !pathname.includes(id) && (hold?.byCustomer || engineers?.some((engineer) => engineer.id === user.id)),
    )
    .map(({ id, name, customer }) => (
      <Alert key={id} severity="error" sx={{ mb: 2 }}>
        {rich('<b>Stop testing {customer}.</b> <link>{name}</link> is on hold.', {
          customer: customer.name,
          b: (text) => <strong>{text}</strong>,
          name,
          link: (text) => (
            <Link component={RouterLink} to={`/app/assessments/${id}`} color="inherit" underline="always">
              {text}
            </Link>
          ),
        })}
      </Alert>
    ));
}
