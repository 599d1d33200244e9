import type { FootnoteDefinition, Nodes, PhrasingContent, RootContent, Table } from 'mdast';
import { isSafeLink, parseMarkdown, sourceOf, uploadIdOf } from '@contract/markdown';
import {
  linesOfCell,
  loneTextOf,
  PAGE_BREAK,
  readCodeNotes,
  splitAtMarks,
  TABLE_CAPTION,
  targetInWords,
  targetOf,
  widthOf,
} from '@contract/markdown-conventions';
import { nodesOf } from '@contract/prose';
import type { Block, BlockOf, HeadingLevel, Run } from './layout';

// Deeper nesting has no room on a page, and would overflow the typesetter's stack.
const DEEPEST = 8;
const MOST_COLUMNS = 16;

/** What every node of one text is read with. */
interface Source {
  text: string;
  /** The footnotes that something refers to. */
  notes: Map<string, FootnoteDefinition>;
  levelOf(depth: number): HeadingLevel;
  takesInserts: boolean;
}

const textOf = (runs: Run[]): string => runs.map(({ text }) => text).join('');

/** The screenshots within a table, a link or emphasis, which have no room there and follow it. */
function imagesIn(node: Nodes, depth = 0): Block[] {
  const image = node.type === 'image' && uploadIdOf(node.url);
  if (image) return [{ type: 'image', image, caption: node.alt ?? '', percent: widthOf(node.title) }];
  return 'children' in node && depth < DEEPEST ? node.children.flatMap((child) => imagesIn(child, depth + 1)) : [];
}

function ticked(isChecked: boolean | null | undefined, blocks: Block[]): Block[] {
  const [first] = blocks;
  if (typeof isChecked === 'boolean' && first?.type === 'paragraph')
    first.runs.unshift({ text: isChecked ? '[x] ' : '[ ] ', code: true });
  return blocks;
}

/** A footnote has lines of text, and no footnote of its own. */
function noteOf({ children }: FootnoteDefinition, source: Source): Run[] {
  return children.flatMap((child, index) => [
    ...(index > 0 ? [{ text: '\n' }] : []),
    ...(child.type === 'paragraph'
      ? runsOf(child.children, { ...source, notes: new Map() })
      : [{ text: sourceOf(child, source.text) }]),
  ]);
}

function runsOf(nodes: PhrasingContent[], source: Source, style: Omit<Run, 'text'> = {}, depth = 0): Run[] {
  return nodes.flatMap((node): Run[] => {
    const asTyped = (): Run[] => [{ ...style, text: sourceOf(node, source.text) }];
    const nested = (more: Omit<Run, 'text'>): Run[] =>
      'children' in node && depth < DEEPEST
        ? runsOf(node.children, source, { ...style, ...more }, depth + 1)
        : asTyped();
    const refersTo = targetOf(node);
    if (refersTo) return [{ ...style, refersTo, text: targetInWords(refersTo) }];
    switch (node.type) {
      case 'text':
        return [{ ...style, text: node.value.replace(/\r?\n/g, ' ') }];
      case 'break':
        return [{ text: '\n' }];
      case 'inlineCode':
        return [{ ...style, code: true, text: node.value }];
      case 'strong':
        return nested({ bold: true });
      case 'emphasis':
        return nested({ italic: true });
      case 'delete':
        return nested({ strike: true });
      case 'image':
        return uploadIdOf(node.url) ? [{ ...style, text: node.alt ?? '' }] : asTyped();
      case 'link':
        return isSafeLink(node.url) ? nested({ link: node.url }) : asTyped();
      case 'footnoteReference': {
        const definition = source.notes.get(node.identifier);
        return definition ? [{ text: '', note: noteOf(definition, source) }] : asTyped();
      }
      default:
        return asTyped();
    }
  });
}

/** An image stands on its own in a document, so it splits the paragraph that holds it. */
function paragraphBlocks(nodes: PhrasingContent[], source: Source): Block[] {
  const blocks: Block[] = [];
  for (const node of nodes) {
    const [images, last] = [imagesIn(node), blocks.at(-1)];
    const runs = node.type === 'image' && images.length > 0 ? [] : runsOf([node], source);
    if (last?.type === 'paragraph') last.runs.push(...runs);
    else blocks.push({ type: 'paragraph', runs });
    blocks.push(...images);
  }
  return blocks.filter(
    (block) => block.type !== 'paragraph' || block.runs.some(({ text, note }) => note ?? text.trim()),
  );
}

function captionOf(table: Nodes | undefined, next: Nodes | undefined, source: Source): string | undefined {
  const runs = table?.type === 'table' && next?.type === 'paragraph' ? runsOf(next.children, source) : [];
  const isPlain =
    runs.every(({ note, refersTo, link }) => !(note ?? refersTo ?? link)) && next && imagesIn(next).length === 0;
  return isPlain && textOf(runs).startsWith(TABLE_CAPTION) ? textOf(runs).slice(TABLE_CAPTION.length) : undefined;
}

function tableOf(node: Table, source: Source, caption?: string): Block {
  const length = node.children.reduce((most, row) => Math.max(most, row.children.length), 0);
  if (length > MOST_COLUMNS) return { type: 'code', text: sourceOf(node, source.text), caption };
  const columns = Array.from({ length }, (_, column) => column);
  const cellOf = (children: PhrasingContent[]): Run[] =>
    linesOfCell(children).flatMap(({ marker, children: line }, index) => [
      ...(index > 0 ? [{ text: '\n' }] : []),
      ...(marker ? [{ text: `${marker === '-' ? '•' : marker}\u00a0` }] : []),
      ...runsOf(line, source),
    ]);
  const [header = [], ...rows] = node.children.map((row) =>
    columns.map((column) => cellOf(row.children[column]?.children ?? [])),
  );
  return {
    type: 'table',
    header,
    rows,
    caption,
    rightAligned: columns.filter((column) => node.align?.[column] === 'right'),
  };
}

function blocksOf(nodes: RootContent[], source: Source, depth: number): Block[] {
  const asTyped = (node: Nodes): Block[] => [{ type: 'paragraph', runs: [{ text: sourceOf(node, source.text) }] }];
  return nodes.flatMap((node, index): Block[] => {
    if (depth > DEEPEST) return asTyped(node);
    switch (node.type) {
      case 'paragraph': {
        const lone = depth === 0 ? loneTextOf(node) : undefined;
        const name = source.takesInserts && /^\{\{\s*(\w+)\s*\}\}$/.exec(lone ?? '')?.[1];
        if (name) return [{ type: 'insert', name }];
        if (lone === PAGE_BREAK) return [{ type: 'pageBreak' }];
        return captionOf(nodes[index - 1], node, source) === undefined ? paragraphBlocks(node.children, source) : [];
      }
      case 'heading': {
        const runs = runsOf(node.children, { ...source, notes: new Map() });
        const level = depth > 0 ? 4 : source.levelOf(node.depth);
        return textOf(runs) ? [{ type: 'heading', level, text: textOf(runs) }] : asTyped(node);
      }
      case 'code': {
        const { caption, marks } = readCodeNotes(node.meta, node.value);
        return [{ type: 'code', text: marks.length > 0 ? splitAtMarks(node.value, marks) : node.value, caption }];
      }
      case 'blockquote':
        return [{ type: 'quote', blocks: blocksOf(node.children, source, depth + 1) }];
      case 'list': {
        const items = node.children.map((item) => ticked(item.checked, blocksOf(item.children, source, depth + 1)));
        return [{ type: 'list', start: node.ordered ? (node.start ?? 1) : null, items }];
      }
      case 'table':
        return [tableOf(node, source, captionOf(node, nodes[index + 1], source)), ...imagesIn(node)];
      case 'footnoteDefinition':
        return source.notes.get(node.identifier) === node ? imagesIn(node) : asTyped(node);
      case 'thematicBreak':
        return [];
      default:
        return asTyped(node);
    }
  });
}

export function parsedBlocks({ text, headingLevel = 4, takesInserts = false }: BlockOf<'markdown'>): Block[] {
  const root = parseMarkdown(text);
  const holdsNoNotes = ({ type }: Nodes): boolean => type === 'heading' || type === 'footnoteDefinition';
  const all = text.includes('[^') ? [...nodesOf(root, holdsNoNotes)] : [];
  const used = new Set(all.flatMap((node) => (node.type === 'footnoteReference' ? node.identifier : [])));
  const notes = new Map(
    all
      .toReversed()
      .flatMap((node) =>
        node.type === 'footnoteDefinition' && used.has(node.identifier) ? [[node.identifier, node] as const] : [],
      ),
  );
  // The largest heading that the writer used is the first level under the text's own.
  const depths = [...new Set(root.children.flatMap((node) => (node.type === 'heading' ? node.depth : [])))].sort();
  const levelOf = (depth: number): HeadingLevel =>
    Math.min(4, headingLevel + depths.findIndex((each) => each === depth)) as HeadingLevel;
  return blocksOf(root.children, { text, notes, levelOf, takesInserts }, 0);
}
