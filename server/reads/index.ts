import { capacityRead } from './capacity';
import { dashboardRead } from './dashboard';
import { evidenceRead } from './evidence';
import { monthRead } from './month';
import { workBoardRead } from './work-board';

export default [evidenceRead, capacityRead, dashboardRead, monthRead, workBoardRead];
