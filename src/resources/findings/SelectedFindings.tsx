import type { ReactElement } from 'react';
import { useListContext } from 'react-admin';
import { useSession } from '../../state/session';
import { AcceptRisk, Assign, RequestRetest } from './FindingActions';

export default function SelectedFindings({ onDone }: { onDone: () => void }): ReactElement {
  const ids = useListContext().selectedIds.map(String);
  const props = { ids, onDone, button: { size: 'small', disabled: ids.length === 0 } } as const;
  return (
    <>
      {useSession().user.roles.includes('customer-admin') && <AcceptRisk {...props} />}
      <RequestRetest {...props} />
      <Assign {...props} />
    </>
  );
}
