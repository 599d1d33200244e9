import { appendFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { linesOf } from '@server/modules/scans/growing-file';

test('lines that arrive a byte at a time are read whole, to the last', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'sallyport-growing-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const [path, unwritten, read] = [join(folder, 'lines'), [...Buffer.from('é漏\n🔥\nx\n')], [] as string[]];
  for await (const lines of linesOf(path, () => unwritten.length === 0)) {
    read.push(...lines);
    appendFileSync(path, Buffer.from(unwritten.splice(0, 1)));
  }
  expect(read).toEqual(['é漏', '🔥', 'x']);
});
