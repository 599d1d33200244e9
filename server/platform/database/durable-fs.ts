import fs from 'node:fs';
import { NodeFS } from '@electric-sql/pglite/nodefs';

interface OpenFile {
  /** Node's descriptor. A folder has none. */
  nfd?: number;
  node: unknown;
}

interface Emscripten {
  NODEFS: { stream_ops: { fsync?: (file: OpenFile) => number }; realPath(node: unknown): string };
}

function syncFolder(path: string): void {
  if (process.platform === 'win32') return;
  const fd = fs.openSync(path, 'r');
  try {
    fs.fsyncSync(fd);
  } finally {
    fs.closeSync(fd);
  }
}

/** PostgreSQL aborts when it cannot write its log. PGlite would carry on, and spin for good in the next query. */
function stopProcess(): never {
  console.error(
    'The embedded database has stopped, most likely because the disk is full or failing. Mend that and start again.',
  );
  process.exit(1);
}

/** PGlite's own file system ignores fsync, so a power cut could lose commits. This one passes it on. */
export class DurableFS extends NodeFS {
  override async init(...args: Parameters<NodeFS['init']>): ReturnType<NodeFS['init']> {
    const { emscriptenOpts } = await super.init(...args);
    const addFsync = (module: unknown): void => {
      const { NODEFS } = module as Emscripten;
      NODEFS.stream_ops.fsync = (file) => {
        if (file.nfd === undefined) syncFolder(NODEFS.realPath(file.node));
        else fs.fsyncSync(file.nfd);
        return 0;
      };
    };
    const preRun = [...(emscriptenOpts.preRun ?? []), addFsync];
    return { emscriptenOpts: { ...emscriptenOpts, preRun, onAbort: stopProcess } };
  }
}
