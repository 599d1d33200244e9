import { lazy, Suspense, type ReactElement } from 'react';
import { useActsAs, useSession } from '../state/session';
import { CHAT_STAFF } from '.';

const CustomerDock = lazy(() => import('./panel/CustomerDock'));
const StaffDock = lazy(() => import('./console/StaffDock'));

/** The chat's place in the top bar. It holds the socket, so a chat stays open from page to page. */
export function ChatDock(): ReactElement {
  const isStaff = useSession().user.accountType === 'staff';
  const answers = useActsAs()(...CHAT_STAFF);
  return <Suspense>{isStaff ? answers && <StaffDock /> : <CustomerDock />}</Suspense>;
}
