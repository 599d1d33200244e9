import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseScan } from '@server/modules/scans/parse';

export async function parse(content: string | Uint8Array, mapping?: object, severities?: any): Promise<any> {
  const folder = mkdtempSync(join(tmpdir(), 'sallyport-formats-'));
  try {
    writeFileSync(join(folder, 'upload'), content);
    const parsed = await parseScan({
      source: join(folder, 'upload'),
      folder,
      projectId: 'project',
      mapping,
      severities,
    });
    const lines = ['observations.jsonl', 'repeats.jsonl']
      .map((name) => join(folder, name))
      .flatMap((path) => (existsSync(path) ? readFileSync(path, 'utf8').split('\n').filter(Boolean) : []))
      .map((line) => JSON.parse(line));
    return { ...parsed, found: [...new Map(lines.map((line) => [line.id, line])).values()] };
  } finally {
    rmSync(folder, { recursive: true });
  }
}
