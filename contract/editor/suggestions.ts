import type { Node } from '@tiptap/pm/model';
import { Transform } from '@tiptap/pm/transform';
import type { Suggestion } from '../schemas/desk';
import { releaseReturns } from './carriage-returns';

export interface Suggester {
  author: string;
  byModel?: boolean;
}

/** One part of a suggestion. A replacement is a deletion and an insertion with one id. */
export interface Suggested extends Suggester {
  kind: 'insertion' | 'deletion';
  id: string;
}

export function suggestionOn(node: Node | null | undefined): Suggested | undefined {
  if (!node?.isText) return (node?.attrs.suggested as Suggested | null | undefined) ?? undefined;
  const mark = node.marks.find(({ type }) => type.name === 'insertion' || type.name === 'deletion');
  return mark && ({ ...mark.attrs, kind: mark.type.name } as Suggested);
}

/** True accepts a suggestion, false rejects it, and undefined leaves it. */
export type Decide = (suggested: Suggested) => boolean | undefined;

export function resolve(doc: Node, decide: Decide): Transform {
  const change = new Transform(doc);
  const going: [node: Node, at: number][] = [];
  doc.descendants((node, at) => {
    const suggested = suggestionOn(node);
    const isAccepted = suggested && decide(suggested);
    if (!suggested || isAccepted === undefined) return true;
    const goes = isAccepted === (suggested.kind === 'deletion');
    if (goes) going.push([node, at]);
    else if (node.isText) change.removeMark(at, at + node.nodeSize, doc.type.schema.marks[suggested.kind]);
    else change.setNodeAttribute(at, 'suggested', null);
    return !goes;
  });
  for (const [node, at] of going.toReversed())
    if (node.isInline) change.delete(at, at + node.nodeSize);
    else change.deleteRange(at, at + node.nodeSize);
  return change;
}

/** The text as the record holds it: as if every pending suggestion were rejected. */
export const published = (doc: Node): Node => resolve(doc, () => false).doc;

const LONGEST_QUOTE = 300;
const LEAF_WORDS: Record<string, string> = { image: '[screenshot]', hardBreak: '↵', softBreak: ' ' };
const leafInWords = ({ type }: Node): string => LEAF_WORDS[type.name] ?? '[…]';

function inWords(node: Node): string {
  if (node.isLeaf) return node.text ?? leafInWords(node);
  return `${node.textBetween(0, node.content.size, ' ¶ ', leafInWords)} ¶ `;
}

/** In reading order, each with the position where it begins. */
export function suggestionsIn(doc: Node): (Suggestion & { at: number })[] {
  const found = new Map<string, Suggestion & { at: number }>();
  doc.descendants((node, at) => {
    const suggested = suggestionOn(node);
    if (!suggested) return true;
    const { kind } = suggested;
    // A browser wrote these, and nothing has checked them.
    const [id, author, byModel] = [String(suggested.id), String(suggested.author), suggested.byModel === true];
    const suggestion = found.get(id) ?? { id, author, byModel, at, removed: '', added: '' };
    const side = kind === 'deletion' ? 'removed' : 'added';
    suggestion[side] = (suggestion[side] + releaseReturns(inWords(node))).slice(0, LONGEST_QUOTE);
    found.set(id, suggestion);
    return false;
  });
  return [...found.values()];
}
