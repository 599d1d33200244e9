import { beforeFence } from '../code-block';
import { writeCodeNotes } from '../markdown-conventions';
import type { Mark, Node } from '@tiptap/pm/model';
import type {
  AlignType,
  BlockContent,
  Code,
  FootnoteDefinition,
  Heading,
  ListItem,
  PhrasingContent,
  Table,
  TableCell,
} from 'mdast';
import { releaseReturns } from './carriage-returns';

const WRAPPERS = { bold: 'strong', italic: 'emphasis', strike: 'delete' } as const;
const isBreak = (node?: Node): boolean => node?.type.name.endsWith('Break') === true;

const footnoteNames = (label: string): { label: string; identifier: string } => ({
  label,
  identifier: label.toLowerCase(),
});

function leaf(node: Node): PhrasingContent {
  const attrs = node.attrs as {
    src: string;
    alt: string;
    title: string | null;
    text: string;
    target: string;
    label: string;
  };
  if (node.type.name === 'image') return { type: 'image', url: attrs.src, alt: attrs.alt, title: attrs.title };
  if (node.type.name === 'reference') return { type: 'link', url: `#${attrs.target}`, children: [] };
  if (node.type.name === 'footnoteReference') return { type: 'footnoteReference', ...footnoteNames(attrs.label) };
  if (node.type.name === 'hardBreak') return { type: 'break' };
  const isCode = node.isText && node.marks.some(({ type }) => type.name === 'code');
  return { type: isCode ? 'inlineCode' : 'text', value: node.text ?? attrs.text };
}

function wrap({ type, attrs }: Mark, children: PhrasingContent[]): PhrasingContent {
  if (type.name === 'link') return { type: 'link', url: attrs.href as string, title: attrs.title as string, children };
  return { type: WRAPPERS[type.name as keyof typeof WRAPPERS], children };
}

/** Marks are flat and Markdown nests, so the mark that runs longest goes outermost. */
function inline(nodes: readonly Node[], open: Mark[] = []): PhrasingContent[] {
  const result: PhrasingContent[] = [];
  for (let at = 0; at < nodes.length;) {
    const node = nodes[at] as Node;
    const runs = node.marks
      .filter(
        (mark) => (mark.type.name in WRAPPERS || mark.type.name === 'link') && !mark.isInSet(open) && !isBreak(node),
      )
      .map((mark) => {
        let end = at + 1;
        while (mark.isInSet(nodes[end]?.marks ?? [])) end += 1;
        while (isBreak(nodes[end - 1])) end -= 1;
        return { mark, end };
      });
    const [longest] = runs.toSorted((a, b) => b.end - a.end);
    const next = longest
      ? wrap(longest.mark, inline(nodes.slice(at, longest.end), [...open, longest.mark]))
      : leaf(node);
    const last = result.at(-1);
    if ((next.type === 'text' || next.type === 'inlineCode') && last?.type === next.type) last.value += next.value;
    else result.push(next);
    at = longest?.end ?? at + 1;
  }
  return result;
}

/** Markdown has no break at the end of a line of text. */
const lineOf = ({ children }: Node): PhrasingContent[] =>
  inline(children.slice(0, children.findLastIndex((child) => !isBreak(child)) + 1));

/** A cell holds lines, so a list's items are lines that begin with their marker. */
function linesIn(block: Node, marker = ''): PhrasingContent[][] {
  if (block.isTextblock) return [[...(marker ? [{ type: 'text' as const, value: marker }] : []), ...lineOf(block)]];
  const markerAt = (index: number): string => {
    if (block.type.name === 'orderedList') return `${(block.attrs.start as number) + index}. `;
    return block.type.name === 'bulletList' ? '- ' : index === 0 ? marker : '';
  };
  return block.children.flatMap((child, index) => linesIn(child, markerAt(index)));
}

function codeOf({ attrs, children }: Node): Code {
  let value = '';
  const marks = children.flatMap((piece) => {
    const start = value.length;
    value += releaseReturns(piece.textContent);
    return piece.marks.some(({ type }) => type.name === 'payload') ? { start, end: value.length } : [];
  });
  const meta =
    writeCodeNotes({ marks, caption: attrs.caption as string, rest: (attrs.meta as string | null) ?? '' }, value) ||
    null;
  // Markdown reads the first word after a fence as the language.
  return { type: 'code', lang: (attrs.language as string | null) || (meta && 'text'), meta, value: beforeFence(value) };
}

/** Markdown has no merged cells, so one that came in by pasting is followed by empty ones. */
function tableOf(table: Node): Table {
  const rows: TableCell[][] = table.children.map(() => []);
  const align: AlignType[] = [];
  table.children.forEach((row, line) => {
    let column = 0;
    for (const { attrs, children } of row.children) {
      while (rows[line]?.[column]) column += 1;
      if (line === 0) align[column] = (attrs.align as AlignType | undefined) ?? null;
      const words = children
        .flatMap((child) => linesIn(child))
        .filter(({ length }) => length > 0)
        .flatMap((each, at): PhrasingContent[] => (at === 0 ? each : [{ type: 'break' }, ...each]));
      rows.slice(line, line + (attrs.rowspan as number)).forEach((cells, down) => {
        for (let across = 0; across < (attrs.colspan as number); across += 1)
          cells[column + across] = { type: 'tableCell', children: down + across === 0 ? words : [] };
      });
    }
  });
  const filled = (cells: TableCell[]): TableCell[] =>
    Array.from(cells, (cell?: TableCell) => cell ?? { type: 'tableCell', children: [] });
  return { type: 'table', align, children: rows.map((cells) => ({ type: 'tableRow', children: filled(cells) })) };
}

const blocks = (parent: Node): (BlockContent | FootnoteDefinition)[] =>
  parent.children.flatMap((child) => toTree(child) ?? []);

function itemOf(item: Node): ListItem {
  const children = blocks(item);
  // Only a list that starts at its beginning can follow text with no blank line between.
  const spread = children
    .slice(1)
    .some((child) => child.type !== 'list' || (child.start ?? 1) !== 1 || !child.children[0]?.children.length);
  return { type: 'listItem', checked: item.attrs.checked as boolean | null, spread, children };
}

/** One of the editor's blocks as Markdown's tree. An empty paragraph is nothing. */
export function toTree(node: Node): BlockContent | FootnoteDefinition | undefined {
  const attrs = node.attrs as {
    level: Heading['depth'];
    label: string;
    start: number;
    spread: boolean;
  };
  switch (node.type.name) {
    case 'heading':
      return { type: 'heading', depth: attrs.level, children: lineOf(node) };
    case 'blockquote':
      return { type: 'blockquote', children: blocks(node) };
    case 'horizontalRule':
      return { type: 'thematicBreak' };
    case 'codeBlock':
      return codeOf(node);
    case 'footnoteDefinition':
      return { type: 'footnoteDefinition', ...footnoteNames(attrs.label), children: blocks(node) };
    case 'sourceBlock':
      return { type: 'html', value: releaseReturns(node.textContent) };
    case 'bulletList':
    case 'orderedList': {
      const ordered = node.type.name === 'orderedList';
      const start = ordered ? attrs.start : null;
      return { type: 'list', ordered, start, spread: attrs.spread, children: node.children.map(itemOf) };
    }
    case 'table':
      return tableOf(node);
    default: {
      const children = lineOf(node);
      return children.length > 0 ? { type: 'paragraph', children } : undefined;
    }
  }
}
