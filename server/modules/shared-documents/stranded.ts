import * as Y from 'yjs';
import { releaseReturns } from '@contract/editor/carriage-returns';
import { t } from '@contract/i18n';

/** Words that were typed into a block while someone who could not see them removed, joined or restyled it. */
interface Stranded {
  /** The top-level block that they were in. */
  block: Y.Item;
  client: number;
  clock: number;
  text: string;
}

const parentOf = (item: Y.Item): Y.Item | null => (item.parent as Y.AbstractType<unknown>)._item;

function topOf(item: Y.Item): Y.Item {
  const parent = parentOf(item);
  return parent ? topOf(parent) : item;
}

/** Yjs deletes a block with all that is in it. What `meant` does not name was deleted unseen. */
export function strandedBy(transaction: Y.Transaction, meant: Y.Transaction['deleteSet']): Stranded[] {
  const found: Stranded[] = [];
  Y.iterateDeletedStructs(transaction, transaction.deleteSet, (item) => {
    if (!(item instanceof Y.Item && item.content instanceof Y.ContentString && parentOf(item))) return;
    const { client, clock } = item.id;
    const unseen = item.content.str
      .split('')
      .filter((_unit, at) => !Y.isDeleted(meant, Y.createID(client, clock + at)));
    if (unseen.length > 0) found.push({ block: topOf(item), client, clock, text: unseen.join('') });
  });
  return found;
}

/** Puts each person's stranded words into a paragraph of their own, where the block was. */
export function putBack(stranded: Stranded[], asSuggestion: boolean): void {
  const inOrder = stranded.toSorted((a, b) => a.client - b.client || a.clock - b.clock);
  for (const block of new Set(inOrder.map((each) => each.block))) {
    const byClient = new Map<number, string>();
    for (const { client, text } of inOrder.filter((each) => each.block === block))
      byClient.set(client, (byClient.get(client) ?? '') + text);
    let index = 0;
    for (let item: Y.Item | null = block; item; item = item.left) if (!item.deleted) index += 1;
    for (const [client, words] of byClient) {
      if (!words.trim()) continue;
      const isLine = !/[\r\n]/.test(releaseReturns(words));
      const element = new Y.XmlElement<Record<string, object>>(isLine ? 'paragraph' : 'codeBlock');
      const id = `${block.id.clock}-${client}`;
      if (asSuggestion)
        element.setAttribute('suggested', { kind: 'insertion', id, author: t('Recovered'), byModel: false });
      element.insert(0, [new Y.XmlText(words)]);
      (block.parent as Y.XmlFragment).insert(index, [element as unknown as Y.XmlElement]);
    }
  }
}
