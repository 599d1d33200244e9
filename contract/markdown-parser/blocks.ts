import type {
  Blockquote,
  Code,
  FootnoteDefinition,
  Heading,
  List,
  ListItem,
  Nodes,
  Paragraph,
  Root,
  RootContent,
  Table,
  TableCell,
} from 'mdast';
import { decodeString } from 'micromark-util-decode-string';
import { continues, isRule, open, type Opening } from './containers';
import { Line, TAB } from './line';
import { beforeSpaces, DEEPEST, footnoteIdOf, isSpace, positionOf, type Stretch } from './source';
import { alignmentsOf, cellsOf, type Cell } from './tables';

/** A block whose words are read once all footnotes are known. */
export interface Unread {
  node: Paragraph | Heading | TableCell;
  lines: Stretch[];
  /** The item that it begins, which may be a task. */
  item?: ListItem;
}

interface Container {
  opening: Opening;
  node: Blockquote | FootnoteDefinition | ListItem;
  list?: List;
}

type Leaf =
  | { type: 'paragraph'; unread: Unread; lastLine: Line }
  | { type: 'fenced'; node: Code; fence: string; indent: number }
  | { type: 'indented'; node: Code; blanks: string }
  | { type: 'table'; node: Table; width: number };

// Whoever draws a table fills up its short rows, so a wide head over many of them would cost the square of its size.
const MOST_MISSING_CELLS = 20_000;

const HEADING = /^#{1,6}(?![^ \t])/;
const FENCE = /^(?:`{3,}(?=[^`]*$)|~{3,})/;
const UNDERLINE = /^(?:=+|-+)[ \t]*$/;

const wordsOf = ({ first, end, next }: Line): Stretch => ({ start: first, end, next });

const withoutLineEnd = (text: string): string =>
  text.slice(0, text.length - (/\r?\n$|\r$/.exec(text.slice(-2))?.[0].length ?? 0));

function extend(node: Nodes, end: number): void {
  if (node.position) node.position.end.offset = end;
}

/** Reads a text's blocks in one pass over its lines. */
export class Blocks {
  readonly root: Root;
  readonly unread: Unread[] = [];
  readonly footnotes = new Set<string>();
  private readonly containers: Container[] = [];
  private leaf?: Leaf;
  private isAfterBlank = false;
  private missingCells = 0;

  constructor(private readonly source: string) {
    this.root = { type: 'root', children: [], position: positionOf(0, source.length) };
    const lineEnd = /\r\n?|\n|$/g;
    for (let at = source.startsWith('\ufeff') ? 1 : 0; at < source.length; at = lineEnd.lastIndex) {
      lineEnd.lastIndex = at;
      const end = lineEnd.exec(source)?.index ?? source.length;
      this.read(new Line(source, at, end, lineEnd.lastIndex));
    }
    this.closeLeaf();
  }

  private read(start: Line): void {
    const { containers, leaf } = this;
    let kept = 0;
    while (kept < containers.length && continues((containers[kept] as Container).opening, start)) kept += 1;
    const keepsAll = kept === containers.length;
    if (keepsAll && leaf?.type === 'fenced') {
      this.readFenced(leaf, start);
      return this.extendContainers(containers.length, start.end);
    }

    const { openings, line } = this.openingsOf(start, kept);
    const isEmpty = line.isBlank && openings.length === 0;
    const isLazy = !keepsAll && openings.length === 0;
    if (openings.length > 0 || !this.continueLeaf(line, isLazy)) {
      this.closeLeaf();
      const [ended] = containers.splice(kept);
      for (const [index, opening] of openings.entries()) this.enter(opening, index === 0 ? ended : undefined);
      if (!line.isBlank) this.beginLeaf(line);
      if (isLazy && this.leaf?.type === 'indented') this.closeLeaf();
    }
    const reached = isEmpty
      ? containers.findLastIndex(({ node }) => node.type === 'blockquote') + 1
      : containers.length;
    this.extendContainers(reached, line.end);
    this.isAfterBlank = isEmpty;
  }

  /** A line that would nest too deep opens nothing: it is a payload, and reads as it was typed. */
  private openingsOf(start: Line, kept: number): { openings: Opening[]; line: Line } {
    const openings: Opening[] = [];
    if (!/[-*+>[\d]/.test(this.source[start.first] ?? '')) return { openings, line: start };
    const line = start.copy();
    const isInterrupting =
      kept === this.containers.length && (this.leaf?.type === 'paragraph' || this.leaf?.type === 'indented');
    for (let opening = open(line, isInterrupting); opening; opening = open(line, isInterrupting))
      if (kept + openings.push(opening) > DEEPEST) return { openings: [], line: start };
    return { openings, line };
  }

  private extendContainers(count: number, end: number): void {
    for (let index = 0; index < count; index += 1) {
      const { node, list } = this.containers[index] as Container;
      extend(node, end);
      if (list) extend(list, end);
    }
  }

  private get parent(): Root | Container['node'] {
    return this.containers.at(-1)?.node ?? this.root;
  }

  private add<Block extends RootContent>(node: Block, start: number, end: number): Block {
    const { parent } = this;
    if (parent.type === 'listItem' && parent.children.length > 0 && this.isAfterBlank) parent.spread = true;
    node.position = positionOf(start, end);
    (parent.children as RootContent[]).push(node);
    return node;
  }

  private enter(opening: Opening, ended?: Container): void {
    const { start } = opening;
    if (opening.type === 'blockquote') {
      this.containers.push({ opening, node: this.add<Blockquote>({ type: 'blockquote', children: [] }, start, start) });
    } else if (opening.type === 'footnoteDefinition') {
      const names = { identifier: footnoteIdOf(opening.label), label: decodeString(opening.label) };
      const node = this.add<FootnoteDefinition>({ type: 'footnoteDefinition', ...names, children: [] }, start, start);
      this.footnotes.add(names.identifier);
      this.containers.push({ opening, node });
    } else {
      const { marker, number } = opening;
      let list = ended?.opening.type === 'listItem' && ended.opening.marker === marker ? ended.list : undefined;
      if (list && this.isAfterBlank) list.spread = true;
      list ??= this.add<List>(
        { type: 'list', ordered: number !== null, start: number, spread: false, children: [] },
        start,
        start,
      );
      const position = positionOf(start, start);
      const node: ListItem = { type: 'listItem', spread: false, checked: null, children: [], position };
      list.children.push(node);
      this.containers.push({ opening, node, list });
    }
  }

  /** A lazy line lacks the signs of some open container, and can only carry on a paragraph. */
  private continueLeaf(line: Line, isLazy: boolean): boolean {
    const { leaf } = this;
    if (!leaf || leaf.type === 'fenced' || (isLazy && leaf.type !== 'paragraph')) return false;
    if (leaf.type === 'indented') return this.continueIndented(leaf, line);
    if (line.isBlank) return false;
    const isIndented = line.indent >= TAB;
    if (leaf.type === 'paragraph' && !isLazy && !isIndented)
      if (this.underline(leaf.unread, line) || this.beginTable(leaf.unread, leaf.lastLine, line)) return true;
    if (!isIndented && (isRule(line) || HEADING.test(line.words) || FENCE.test(line.words))) return false;
    if (leaf.type === 'table') return !isIndented && this.continueTable(leaf, line);
    leaf.unread.lines.push({ start: line.at, end: line.end, next: line.next });
    leaf.lastLine = line;
    extend(leaf.unread.node, line.end);
    return true;
  }

  private beginLeaf(line: Line): void {
    const { first, end, indent, words } = line;
    const code = (start: number): Code =>
      this.add<Code>({ type: 'code', lang: null, meta: null, value: '' }, start, end);
    if (indent >= TAB) {
      this.leaf = { type: 'indented', node: code(line.at), blanks: '' };
      this.continueIndented(this.leaf, line);
      return;
    }
    const [fence] = FENCE.exec(words) ?? [];
    const [hashes] = HEADING.exec(words) ?? [];
    if (fence) {
      const [, lang, meta] = /^[ \t]*([^ \t]*)[ \t]*([^]*)/.exec(words.slice(fence.length)) ?? [];
      const names = { lang: lang ? decodeString(lang) : null, meta: meta ? decodeString(meta) : null };
      this.leaf = { type: 'fenced', node: Object.assign(code(first), names), fence, indent };
    } else if (hashes) {
      this.addHeading(line, hashes.length as Heading['depth']);
    } else if (isRule(line)) {
      this.add({ type: 'thematicBreak' }, first, end);
    } else {
      const { parent } = this;
      const item = parent.type === 'listItem' && parent.children.length === 0 ? parent : undefined;
      const node = this.add<Paragraph>({ type: 'paragraph', children: [] }, first, end);
      this.leaf = { type: 'paragraph', unread: { node, lines: [wordsOf(line)], item }, lastLine: line };
      this.unread.push(this.leaf.unread);
    }
  }

  private closeLeaf(): void {
    const { leaf } = this;
    if (leaf?.type === 'fenced') leaf.node.value = withoutLineEnd(leaf.node.value);
    if (leaf?.type === 'indented') leaf.node.value = withoutLineEnd(withoutLineEnd(leaf.node.value));
    this.leaf = undefined;
  }

  private readFenced({ node, fence, indent }: Leaf & { type: 'fenced' }, line: Line): void {
    extend(node, line.end);
    this.isAfterBlank = false;
    if (line.indent < TAB && this.source.startsWith(fence, line.first) && /^(?:`+|~+)[ \t]*$/.test(line.words))
      return this.closeLeaf();
    line.skipIndent(indent);
    node.value += line.rest;
  }

  private continueIndented(leaf: Leaf & { type: 'indented' }, line: Line): boolean {
    const isCode = line.indent >= TAB;
    if (!isCode && !line.isBlank) return false;
    line.skipIndent(TAB);
    leaf.blanks += line.rest;
    if (isCode) {
      leaf.node.value += leaf.blanks;
      leaf.blanks = '';
      extend(leaf.node, line.end);
    }
    return true;
  }

  private addHeading(line: Line, depth: Heading['depth']): void {
    const { source } = this;
    const node = this.add<Heading>({ type: 'heading', depth, children: [] }, line.first, line.end);
    line.skipSigns(depth);
    const end = beforeSpaces(source, line.first, line.end);
    let closing = end;
    while (closing > line.first && source[closing - 1] === '#') closing -= 1;
    this.unread.push({ node, lines: [{ ...wordsOf(line), end: isSpace(source[closing - 1]) ? closing : end }] });
  }

  private underline(unread: Unread, line: Line): boolean {
    if (!UNDERLINE.test(line.words)) return false;
    Object.assign(unread.node, { type: 'heading', depth: line.words.startsWith('=') ? 1 : 2 });
    extend(unread.node, line.end);
    unread.item = undefined;
    this.leaf = undefined;
    return true;
  }

  /** The paragraph's last line turns out to be a table's head. */
  private beginTable(paragraph: Unread, head: Line, line: Line): boolean {
    const align = head.indent < TAB && alignmentsOf(this.source, wordsOf(line));
    const cells = align && !/^\|[ \t]*$/.test(head.words) ? cellsOf(this.source, wordsOf(head)) : [];
    if (!align || cells.length !== align.length) return false;
    paragraph.lines.pop();
    const last = paragraph.lines.at(-1);
    if (last) extend(paragraph.node, last.end);
    else {
      this.parent.children.pop();
      this.unread.pop();
    }
    const node = this.add<Table>({ type: 'table', align, children: [] }, head.first, line.end);
    this.addRow(node, cells, head);
    this.leaf = { type: 'table', node, width: align.length };
    return true;
  }

  private continueTable(table: Leaf & { type: 'table' }, line: Line): boolean {
    const cells = cellsOf(this.source, wordsOf(line));
    const rowsToFill = cells.length > table.width ? table.node.children.length : 1;
    const missingCells = this.missingCells + Math.abs(table.width - cells.length) * rowsToFill;
    if (missingCells > MOST_MISSING_CELLS) return false;
    this.missingCells = missingCells;
    table.width = Math.max(table.width, cells.length);
    this.addRow(table.node, cells, line);
    extend(table.node, line.end);
    return true;
  }

  private addRow(table: Table, cells: Cell[], line: Line): void {
    const children = cells.map(({ start, end, words }) => {
      const node: TableCell = { type: 'tableCell', children: [], position: positionOf(start, end) };
      if (words.start < words.end) this.unread.push({ node, lines: [words] });
      return node;
    });
    table.children.push({ type: 'tableRow', children, position: positionOf(line.first, line.end) });
  }
}
