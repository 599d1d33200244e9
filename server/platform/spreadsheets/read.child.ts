import { readFile } from 'node:fs/promises';
import { serveTask } from '../children';
import { readWorkbook } from './read';
import { readTask } from './tasks';

serveTask(readTask, async ({ path, known, hasHeader }) => readWorkbook(await readFile(path), known, hasHeader));
