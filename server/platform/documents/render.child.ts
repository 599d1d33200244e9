import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { showControls } from '@contract/text';
import { serveTask } from '../children';
import { expandMarkdown } from './from-markdown';
import { prepareImages } from './images';
import type { Layout } from './layout';
import { renderTask } from './render';

// Both formats would drop control characters without a word. Markdown can spell one as an entity, so this comes last.
const withVisibleControls = (layout: Layout): Layout =>
  JSON.parse(JSON.stringify(layout), (_key, value: unknown) =>
    typeof value === 'string' ? showControls(value) : value,
  ) as Layout;

serveTask(renderTask, async ({ format, folder }) => {
  const source = JSON.parse(await readFile(join(folder, 'source.json'), 'utf8')) as Layout;
  const layout = withVisibleControls({ ...source, blocks: expandMarkdown(source.blocks) });
  const images = await prepareImages(source.images);
  const bytes =
    format === 'pdf'
      ? (await import('./pdf')).renderPdf(layout, images)
      : await (await import('./docx')).renderDocx(layout, images);
  await writeFile(join(folder, 'output'), bytes);
  return null;
});
