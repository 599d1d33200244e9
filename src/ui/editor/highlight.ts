import { Extension } from '@tiptap/core';
import type { Node } from '@tiptap/pm/model';
import { Plugin } from '@tiptap/pm/state';
import { Decoration, DecorationSet } from '@tiptap/pm/view';
import { tokensOf } from '../code/tokens';
import { CR_SIGN } from './markdown/carriage-returns';

function decorate(doc: Node): DecorationSet {
  const decorations: Decoration[] = [];
  doc.descendants((node, position) => {
    if (!node.type.spec.code) return !node.isTextblock;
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
  return DecorationSet.create(doc, decorations);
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
        init: (_config, { doc }) => decorate(doc),
        apply: ({ docChanged, doc }, old) => (docChanged ? decorate(doc) : old),
      },
      props: {
        decorations(state) {
          return this.getState(state);
        },
      },
    }),
  ],
});
