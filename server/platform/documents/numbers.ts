import { t } from '@contract/i18n';
import { figureTarget } from '@contract/markdown-conventions';
import { mapBlocks, runsIn, type Block } from './layout';

/** Numbers headings, figures, tables and listings, and points each reference at its own. */
export function numberAndResolve(blocks: Block[]): void {
  const all: Block[] = [];
  mapBlocks(blocks, (block) => {
    all.push(block);
    return block;
  });
  const targets = new Map<string, { cited: string; anchor: string }>();
  const counts = { section: 0, subsection: 0, image: 0, table: 0, code: 0 };
  let isInNumbered = false;

  for (const block of all) {
    if (block.type === 'heading') {
      if (block.level === 1) isInNumbered = block.isNumbered === true;
      if (isInNumbered && block.level === 1) [block.number, counts.subsection] = [String((counts.section += 1)), 0];
      if (isInNumbered && block.level === 2 && !block.tone)
        block.number = `${counts.section}.${(counts.subsection += 1)}`;
      if (!block.target) continue;
      block.anchor ??= `target${targets.size}`;
      targets.set(block.target.name, {
        cited: block.number ? `section\u00a0${block.number}` : block.target.cited,
        anchor: block.anchor,
      });
    } else if (block.type === 'image') {
      block.number = counts.image += block.slice?.[0] ? 0 : 1;
      if (targets.has(figureTarget(block.image))) continue;
      block.anchor = `figure${block.number}`;
      targets.set(figureTarget(block.image), {
        cited: t('Figure\u00a0{number}', { number: block.number }),
        anchor: block.anchor,
      });
    } else if ((block.type === 'table' || block.type === 'code') && block.caption)
      block.number = counts[block.type] += 1;
  }

  for (const run of all.flatMap(runsIn)) {
    const target = targets.get(run.refersTo ?? '');
    if (target) Object.assign(run, { text: target.cited, jump: target.anchor });
    delete run.refersTo;
  }
}
