import { publishUpdateFlow } from './publish-status-update';
import { retestClosedTicketFlow } from './retest-closed-ticket';
import { deliverFlow } from './submit-and-approve';

export default [publishUpdateFlow, retestClosedTicketFlow, deliverFlow];
