import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** With KEEP_TEST_FIRM set, the firm is made again only when the demo or the migrations change, or the day does. */
export function keptFolder(name: string) {
  if (!process.env.KEEP_TEST_FIRM) return undefined;
  const hash = createHash('sha256').update(new Date().toISOString().slice(0, 10));
  for (const source of ['server/demo', 'server/schema/migrations']) {
    for (const file of readdirSync(source, { recursive: true, encoding: 'utf8' })
      .filter((each) => /\.(ts|sql)$/.test(each))
      .sort()) {
      hash.update(readFileSync(join(source, file)));
    }
  }
  return join(tmpdir(), `sallyport-${name}-${hash.digest('hex').slice(0, 16)}`);
}
