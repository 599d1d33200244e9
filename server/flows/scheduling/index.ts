import { addWorkFlow } from './add-project-or-round';
import { bookFlow } from './book-days';
import { finishFlow } from './close-or-cancel';
import { scheduleFlow } from './schedule-assessment';
import { targetsFlow } from './set-targets';

export default [addWorkFlow, bookFlow, finishFlow, scheduleFlow, targetsFlow];
