import { effortFlow } from './effort';
import { recordTimeFlow } from './record-time';

export default [effortFlow, recordTimeFlow];
