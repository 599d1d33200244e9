import { archiveFlow } from './archives';
import { commitFlow } from './commit';
import { importFindingsFlow } from './import-past-findings';
import { undoFlow } from './undo';

export default [archiveFlow, commitFlow, importFindingsFlow, undoFlow];
