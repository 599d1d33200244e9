import type { Node } from '@tiptap/pm/model';
import { Transform } from '@tiptap/pm/transform';
import { diffArrays, diffWordsWithSpace } from 'diff';
import { OBJECT_SIGN } from '../prose';
import { differenceOf, suggestBlocks, suggestDifference, suggestInline } from './suggesting';
import { published, resolve, type Suggester } from './suggestions';

// Past this many differences the two texts have nothing in common that is worth the search.
const DIFF_LIMIT = { maxEditLength: 1000 };

/** Equal for blocks that are equal in a shared document, which holds marks on text alone. */
export const keyOfBlock = (block: Node): string =>
  JSON.stringify(block.toJSON(), function (this: { type?: string }, name, value: unknown) {
    return name === 'marks' && this.type !== 'text' ? undefined : value;
  });

const isBlank = (block: Node): boolean => block.type.name === 'paragraph' && block.childCount === 0;
const alone = (block: Node): Node => block.type.schema.topNodeType.create(null, block);

/** Changes a block into `next`, and keeps the suggestions in it that the change does not touch. */
function withSuggestionsKept(block: Node, next: Node): readonly Node[] {
  const [rejecting, wanted] = [resolve(alone(block), () => false), alone(next)];
  const difference = rejecting.docChanged && differenceOf(rejecting.doc, wanted);
  if (!difference) return [next];
  const back = rejecting.mapping.invert();
  const from = back.map(difference.start, 1);
  const to = Math.max(from, back.map(difference.oldEnd, -1));
  const { doc } = new Transform(alone(block)).replace(from, to, wanted.slice(difference.start, difference.nextEnd));
  return published(doc).eq(wanted) ? doc.children : [next];
}

function suggestWords(block: Node, next: Node, by: Suggester): Node | undefined {
  const textOf = (node: Node): string => node.textBetween(0, node.content.size, '', OBJECT_SIGN);
  const change = new Transform(alone(block));
  let [oldEnd, nextEnd] = [block.content.size, next.content.size];
  for (const part of diffWordsWithSpace(textOf(block), textOf(next), DIFF_LIMIT)?.toReversed() ?? []) {
    const from = oldEnd - (part.added ? 0 : part.value.length);
    const start = nextEnd - (part.removed ? 0 : part.value.length);
    if (part.added || part.removed) suggestInline(change, from + 1, oldEnd + 1, next.content.cut(start, nextEnd), by);
    [oldEnd, nextEnd] = [from, start];
  }
  return resolve(change.doc, () => true).doc.eq(alone(next)) ? change.doc : undefined;
}

function suggested(block: Node, next: Node, by: Suggester): readonly Node[] {
  if (resolve(alone(block), () => false).docChanged) return suggestBlocks([block], [next], by);
  const byWords = block.isTextblock && block.sameMarkup(next) && suggestWords(block, next, by);
  if (byWords) return byWords.children;
  const change = new Transform(alone(block));
  suggestDifference(change, change.doc, alone(next), by);
  return change.doc.children;
}

/**
 * Makes a text read as `next`, or with `by` suggests that. The blocks that stay are the very same nodes, so that what
 * others are typing or have suggested in them stays too.
 */
export function rewrite(old: Node, next: Node, by?: Suggester): Node {
  const shown = old.children.flatMap((block, index) => {
    const read = published(alone(block)).child(0);
    return isBlank(read) ? [] : { block, index, key: keyOfBlock(read) };
  });
  const wanted = next.children.filter((block) => !isBlank(block));
  const parts = diffArrays(
    shown.map(({ key }) => key),
    wanted.map(keyOfBlock),
    DIFF_LIMIT,
  ) ?? [
    { removed: true, added: false, count: shown.length },
    { removed: false, added: true, count: wanted.length },
  ];

  // Each old block's slot holds what takes its place. The first slot is for what comes before them all.
  const slots: Node[][] = [[], ...old.children.map((block) => [block])];
  let slot = 0;
  let gone: typeof shown = [];
  let come: Node[] = [];
  function settle(): void {
    for (const { block, index } of gone) {
      const successor = come.shift();
      slot = index + 1;
      if (!successor) slots[slot] = by ? suggestBlocks([block], [], by) : [];
      else slots[slot] = [...(by ? suggested(block, successor, by) : withSuggestionsKept(block, successor))];
    }
    slots[slot]?.push(...(by ? suggestBlocks([], come, by) : come));
    [gone, come] = [[], []];
  }
  for (const { added, removed, count } of parts) {
    if (added) come.push(...wanted.splice(0, count));
    else if (removed) gone.push(...shown.splice(0, count));
    else {
      settle();
      wanted.splice(0, count);
      slot = (shown.splice(0, count).at(-1)?.index ?? -1) + 1;
    }
  }
  settle();
  const blocks = slots.flat().filter((block) => old.childCount > 1 || !isBlank(block));
  return old.type.create(null, blocks.length > 0 ? blocks : old.type.schema.node('paragraph'));
}
