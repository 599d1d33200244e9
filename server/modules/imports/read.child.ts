import { serveTask } from '../../platform/children';
import { readImport } from './read';
import { readImportTask } from './task';

serveTask(readImportTask, readImport);
