import { differenceOf } from '@contract/editor/suggesting';
import { Extension } from '@tiptap/core';
import type { Node } from '@tiptap/pm/model';
import { Plugin, PluginKey, type Transaction } from '@tiptap/pm/state';
import { Mapping, StepMap } from '@tiptap/pm/transform';
import { Decoration, DecorationSet } from '@tiptap/pm/view';
import { locatePassage, type Passage, type Span } from '@contract/passages';
import { OBJECT_SIGN } from '@contract/prose';
import { CR_SIGN } from '@contract/editor/carriage-returns';

/** A passage to highlight, such as a comment's. */
export interface Anchor {
  id: string;
  passage: Passage;
}

const LEAF_TEXT: Record<string, string> = { hardBreak: '\n', softBreak: ' ' };

/** The document's plain text, and each of its characters' position in the document. */
export function plainText(doc: Node): { text: string; positions: number[] } {
  let text = '';
  const positions: number[] = [];
  doc.descendants((node, position) => {
    const inline = node.text ?? LEAF_TEXT[node.type.name] ?? OBJECT_SIGN;
    const piece = node.isInline ? inline : node.isTextblock && text ? '\n' : '';
    text += piece;
    for (let at = 0; at < piece.length; at += 1) positions.push(position + at);
  });
  return { text: text.replaceAll(CR_SIGN, '\r'), positions };
}

export function passageAt(doc: Node, from: number, to: number): Passage | undefined {
  const { text, positions } = plainText(doc);
  const start = positions.findIndex((position) => position >= from);
  const end = positions.findLastIndex((position) => position < to) + 1;
  return start >= 0 && text.slice(start, end).trim() ? { basis: text, start, end } : undefined;
}

export const rangeOf = (positions: number[], { start, end }: Span): { from: number; to: number } => ({
  from: positions[start] ?? 0,
  to: (positions[end - 1] ?? 0) + 1,
});

export const anchorsKey = new PluginKey<DecorationSet>('anchors');

function place(doc: Node, anchors: Anchor[]): DecorationSet {
  const { text, positions } = plainText(doc);
  const decorations = anchors.flatMap(({ id, passage }) => {
    const span = locatePassage(passage, text);
    if (!span) return [];
    const { from, to } = rangeOf(positions, span);
    return Decoration.inline(from, to, { nodeName: 'mark', 'data-anchor': id }, { id });
  });
  return DecorationSet.create(doc, decorations);
}

/** Someone else's typing arrives as whole blocks, which would take their anchors with them. */
function narrowed({ before, doc }: Transaction): Mapping {
  const { start = 0, oldEnd = 0, nextEnd = 0 } = differenceOf(before, doc) ?? {};
  return new Mapping([new StepMap([start, oldEnd - start, nextEnd - start])]);
}

/** Anchors are placed when a transaction carries them, and move with the typing in between. */
export const Anchors = Extension.create({
  name: 'anchors',
  addProseMirrorPlugins() {
    let anchors: Anchor[] = [];
    return [
      new Plugin<DecorationSet>({
        key: anchorsKey,
        state: {
          init: () => DecorationSet.empty,
          apply(change, placed) {
            const given = change.getMeta(anchorsKey) as Anchor[] | undefined;
            anchors = given ?? anchors;
            if (anchors.length === 0) return DecorationSet.empty;
            if (!given && !change.docChanged) return placed;
            const moved = placed.map(narrowed(change), change.doc);
            const isLost = moved.find().length < placed.find().length || change.before.content.size <= 2;
            return given || isLost ? place(change.doc, anchors) : moved;
          },
        },
        props: { decorations: (state) => anchorsKey.getState(state) },
      }),
    ];
  },
});
