import { Fragment, type Node } from '@tiptap/pm/model';
import type { Transform } from '@tiptap/pm/transform';
import { suggestionOn, type Suggested, type Suggester } from './suggestions';

// Makes a change as a suggestion: what would go is marked and stays, and what would come is marked and follows it.

const newId = (): string => Math.random().toString(36).slice(2, 12);

function marked(node: Node, { kind, id, author, byModel = false }: Suggested): Node {
  if (!node.isText)
    return node.type.create({ ...node.attrs, suggested: { kind, id, author, byModel } }, node.content, node.marks);
  const others = node.marks.filter(({ type }) => type.name !== 'insertion' && type.name !== 'deletion');
  return node.mark(node.type.schema.mark(kind, { id, author, byModel }).addToSet(others));
}

/** What was itself only suggested is simply taken back. */
function struck(nodes: readonly Node[], id: string, by: Suggester): Node[] {
  return nodes.flatMap((node) => {
    const kind = suggestionOn(node)?.kind;
    return kind === 'insertion' ? [] : kind ? node : marked(node, { ...by, id, kind: 'deletion' });
  });
}

/** Typing on at a suggestion of one's own adds to it. */
function idBeside(
  nodes: readonly (Node | null)[],
  { id, author, byModel = false }: Suggester & { id?: string },
): string {
  const own = nodes.map(suggestionOn).find((each) => each?.author === author && Boolean(each.byModel) === byModel);
  return id ?? own?.id ?? newId();
}

/** Within one block of text. Returns the position after what came. */
export function suggestInline(change: Transform, from: number, to: number, content: Fragment, by: Suggester): number {
  const [$from, $to] = [change.doc.resolve(from), change.doc.resolve(to)];
  const old = $from.parent.content.cut($from.parentOffset, $to.parentOffset).content;
  const id = idBeside([$from.nodeBefore, $to.nodeAfter], by);
  const added = content.content.map((node) => marked(node, { ...by, id, kind: 'insertion' }));
  const both = Fragment.fromArray([...struck(old, id, by), ...added]);
  change.replaceWith(from, to, both);
  return from + both.size;
}

/** What stands in for these blocks when others are suggested in their place. */
export function suggestBlocks(gone: readonly Node[], come: readonly Node[], by: Suggester): Node[] {
  const id = idBeside(gone, by);
  const added = come.filter((block) => suggestionOn(block)?.kind !== 'deletion' || block.content.size === 0);
  return [...struck(gone, id, by), ...added.map((block) => marked(block, { ...by, id, kind: 'insertion' }))];
}

/** The one stretch in which two nodes' contents differ: where it starts, and where it ends in each. */
export function differenceOf(old: Node, next: Node): { start: number; oldEnd: number; nextEnd: number } | undefined {
  const [start, ends] = [old.content.findDiffStart(next.content), old.content.findDiffEnd(next.content)];
  if (start === null || !ends) return undefined;
  const overlap = Math.max(0, start - Math.min(ends.a, ends.b));
  return { start, oldEnd: ends.a + overlap, nextEnd: ends.b + overlap };
}

const sizeOf = (nodes: readonly Node[]): number => nodes.reduce((size, node) => size + node.nodeSize, 0);

function differingChildren(old: Node, next: Node): { offset: number; gone: Node[]; come: Node[] } {
  const most = Math.min(old.childCount, next.childCount);
  let [head, tail] = [0, 0];
  while (head < most && old.child(head).eq(next.child(head))) head += 1;
  while (head + tail < most && old.child(old.childCount - 1 - tail).eq(next.child(next.childCount - 1 - tail)))
    tail += 1;
  return {
    offset: sizeOf(old.children.slice(0, head)),
    gone: old.children.slice(head, old.childCount - tail),
    come: next.children.slice(head, next.childCount - tail),
  };
}

/** A table's rows must stay equally long, so a change to its columns is suggested as a new table. */
function isChangedWithin([old, ...moreGone]: Node[], [next, ...moreCome]: Node[]): boolean {
  if (!old || !next || moreGone.length + moreCome.length > 0) return false;
  if (!old.sameMarkup(next) || suggestionOn(old)) return false;
  if (!['table', 'tableRow'].includes(old.type.name)) return true;
  const { gone, come } = differingChildren(old, next);
  return (old.type.name === 'table' && gone.length * come.length === 0) || isChangedWithin(gone, come);
}

/** A block that is split or joined keeps its start, so only its end need be shown as changed. */
function keepsItsStart([old]: Node[], [next]: Node[]): boolean {
  if (!old?.isTextblock || !next || !old.sameMarkup(next) || suggestionOn(old)) return false;
  const start = old.content.findDiffStart(next.content) ?? 0;
  return start > 0 && ![old, next].some((block) => block.cut(start).children.some(suggestionOn));
}

/** Suggests whatever turns `old`, whose content begins at `start`, into `next`. Returns where the suggestion begins. */
export function suggestDifference(change: Transform, old: Node, next: Node, by: Suggester, start = 0): number {
  if (old.isTextblock) {
    const { start: from = 0, oldEnd = 0, nextEnd = 0 } = differenceOf(old, next) ?? {};
    suggestInline(change, start + from, start + oldEnd, next.content.cut(from, nextEnd), by);
    return start + from;
  }
  const { offset, gone, come } = differingChildren(old, next);
  const from = start + offset;
  if (isChangedWithin(gone, come)) return suggestDifference(change, gone[0] as Node, come[0] as Node, by, from + 1);
  if (keepsItsStart(gone, come)) {
    const [first, asOne] = [gone[0] as Node, { ...by, id: newId() }];
    change.replaceWith(from + first.nodeSize, from + sizeOf(gone), suggestBlocks(gone.slice(1), come.slice(1), asOne));
    return suggestDifference(change, first, come[0] as Node, asOne, from + 1);
  }
  change.replaceWith(from, from + sizeOf(gone), suggestBlocks(gone, come, by));
  return from;
}
