import { differenceOf } from '@contract/editor/suggesting';
import { PAGE_BREAK } from '@contract/markdown-conventions';
import { GENERATED_BLOCKS, REPORT_FIELDS } from '@contract/placeholders';
import { Extension } from '@tiptap/core';
import type { Node } from '@tiptap/pm/model';
import { Plugin, type Transaction } from '@tiptap/pm/state';
import { Mapping, StepMap } from '@tiptap/pm/transform';
import { Decoration, DecorationSet } from '@tiptap/pm/view';
import { tokensOf } from '../ui/code/tokens';
import { CR_SIGN } from '@contract/editor/carriage-returns';

const STANDS_FOR_MORE = new RegExp(
  `\\{\\{(${[...REPORT_FIELDS, ...Object.keys(GENERATED_BLOCKS)].join('|')})\\}\\}|^${PAGE_BREAK}$`,
  'g',
);

function decorationsIn(doc: Node, from: number, to: number): Decoration[] {
  const decorations: Decoration[] = [];
  doc.nodesBetween(from, to, (node, position) => {
    if (node.isText && node.marks.every(({ type }) => type.name !== 'code'))
      for (const { 0: typed, index } of node.textContent.matchAll(STANDS_FOR_MORE))
        decorations.push(
          Decoration.inline(position + index, position + index + typed.length, { class: 'placeholder' }),
        );
    if (!node.type.spec.code) return true;
    const mark = (at: number, length: number, name: string): unknown =>
      decorations.push(Decoration.inline(position + 1 + at, position + 1 + at + length, { class: name }));
    let at = 0;
    for (const { text, kind } of tokensIn(node)) {
      if (kind) mark(at, text.length, kind);
      at += text.length;
    }
    for (const { index } of node.textContent.matchAll(new RegExp(CR_SIGN, 'g'))) mark(index, 1, 'return');
    return false;
  });
  return decorations;
}

/** Draws again only the top-level blocks that have changed. */
function redecorate(old: DecorationSet, { before, doc }: Transaction): DecorationSet {
  const difference = differenceOf(before, doc);
  if (!difference) return old;
  const { start, oldEnd, nextEnd } = difference;
  const [$start, $end] = [doc.resolve(start), doc.resolve(nextEnd)];
  const [from, to] = [$start.depth > 0 ? $start.before(1) : start, $end.depth > 0 ? $end.after(1) : nextEnd];
  const moved = old.map(new Mapping([new StepMap([start, oldEnd - start, nextEnd - start])]), doc);
  return moved.remove(moved.find(from, to)).add(doc, decorationsIn(doc, from, to));
}

const known = new WeakMap<Node, ReturnType<typeof tokensOf>>();
function tokensIn(node: Node): ReturnType<typeof tokensOf> {
  const tokens = known.get(node) ?? tokensOf(node.textContent.replaceAll(CR_SIGN, '\r'), node.attrs.language as string);
  known.set(node, tokens);
  return tokens;
}

export const Highlight = Extension.create({
  name: 'highlightCode',
  addProseMirrorPlugins: () => [
    new Plugin<DecorationSet>({
      state: {
        init: (_config, { doc }) => DecorationSet.create(doc, decorationsIn(doc, 0, doc.content.size)),
        apply: (change, old) => (change.docChanged ? redecorate(old, change) : old),
      },
      props: {
        decorations(state) {
          return this.getState(state);
        },
      },
    }),
  ],
});
