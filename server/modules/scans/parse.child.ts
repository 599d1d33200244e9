import { serveTask } from '../../platform/children';
import { parseScan } from './parse';
import { parseTask } from './parse-task';

serveTask(parseTask, parseScan);
