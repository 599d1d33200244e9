import { Link } from '@mui/material';
import type { ReactElement } from 'react';
import { useCanAccess } from 'react-admin';
import { Link as RouterLink } from 'react-router-dom';
import type { Reference } from '@contract/schemas/common';

/** Another record's name, as a link for those whose role can open it. */
export function RecordLink({ resource, to }: { resource: string; to: Reference }): ReactElement {
  const { canAccess } = useCanAccess({ resource, action: 'show' });
  return canAccess ? (
    <Link component={RouterLink} to={`/app/${resource}/${to.id}`}>
      {to.name}
    </Link>
  ) : (
    <>{to.name}</>
  );
}
