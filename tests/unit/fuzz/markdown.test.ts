import { describe, expect, test } from 'vitest';
import { parseMarkdown, sourceOf } from '@contract/markdown';
import { nodesOf, plainTextOf } from '@contract/prose';
import { fuzz } from '../../support/fuzz';
import { blockSoup, inlineSoup, referenceTree } from '../../support/markdown';
import { PAYLOADS } from '../../support/payloads';

const SHOWN_AS_TYPED = ['image', 'inlineCode', 'strong', 'emphasis', 'delete', 'footnoteReference', 'table', 'heading'];

/** A tree without its places, but with the source of what may be shown as it was typed. */
function reading({ position, spread: _spread, children, ...node }: any, text: string): unknown {
  const isTyped = SHOWN_AS_TYPED.includes(node.type) || (node.type === 'link' && node.url.startsWith('u'));
  return {
    ...node,
    typed: isTyped && sourceOf({ ...node, position }, text).trim(),
    children: children?.map((child: unknown) => reading(child, text)),
  };
}

describe('a text reads as micromark reads it', () => {
  const agree = (text: string) =>
    expect(reading(parseMarkdown(text), text)).toEqual(reading(referenceTree(text), text));

  test('within a paragraph', () => fuzz(400, inlineSoup, agree));

  // After a box that is alone on its line, micromark keeps a part of the line's end. It also lets one indent
  // serve for two footnotes, one within the other.
  test('across blocks', () =>
    fuzz(
      400,
      blockSoup.filter((text) => !/\[[ \t]\]\s*[\r\n]/.test(text) && text.split('[^1]:').length < 3),
      agree,
    ));

  test.each(['- a\n- b', '- a\n\n- b', '1. a\n\n   b\n2. c', '- a\n  - b\n\n  - c\n- d\n\ne', '- ```\n\n  ```\n- b'])(
    'with the spacing of the list %j',
    (text) => {
      const spacing = (root: any) => [...nodesOf(root)].map((node: any) => node.spread);
      expect(spacing(parseMarkdown(text))).toEqual(spacing(referenceTree(text)));
    },
  );
});

test.each(Object.keys(PAYLOADS))('a payload of %s is read into a shallow tree', (name) => {
  const depthOf = (node: any): number =>
    1 + (node.children ?? []).reduce((most: number, child: unknown) => Math.max(most, depthOf(child)), 0);
  expect(depthOf(parseMarkdown(PAYLOADS[name]!(24_000)))).toBeLessThan(45);
});

test.each(['unmatched emphasis', 'nested emphasis', 'one long run', 'nested brackets', 'deep quotation', 'deep list'])(
  'a payload of %s reads as it was typed',
  (name) => {
    const text = PAYLOADS[name]!(24_000).trim();
    expect(plainTextOf(text)).toBe(text);
  },
);

test('a wide head over many short rows ends its table, and loses no row', () => {
  const text = PAYLOADS['wide table']!(24_000);
  const [table] = parseMarkdown(text).children as any[];
  expect(table.align.length * table.children.length).toBeLessThan(30_000);
  expect(plainTextOf(text).match(/b/g)).toEqual(text.match(/b/g));
});
