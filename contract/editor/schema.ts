import { targetInWords } from '../markdown-conventions';
import { Extension, Mark, Node, type AnyExtension, type Attribute } from '@tiptap/core';
import { Code } from '@tiptap/extension-code';
import { CodeBlock } from '@tiptap/extension-code-block';
import { ListItem } from '@tiptap/extension-list';
import { Table, TableCell, TableHeader, TableRow } from '@tiptap/extension-table';
import { StarterKit } from '@tiptap/starter-kit';
import { isLibraryImage, isSafeLink, uploadIdOf } from '../markdown';

const unseen = (fallback: unknown = null): { default: unknown; rendered: false } => ({
  default: fallback,
  rendered: false,
});

/** What Markdown records and the stock nodes do not. */
const MarkdownDetails = Extension.create({
  name: 'markdownDetails',
  addGlobalAttributes: () => [
    { types: ['bulletList', 'orderedList'], attributes: { spread: unseen(false) } },
    {
      types: ['codeBlock'],
      attributes: {
        meta: unseen(),
        caption: {
          default: '',
          parseHTML: ({ dataset }) => dataset.caption ?? '',
          renderHTML: ({ caption }) => (caption ? { 'data-caption': caption as string } : {}),
        },
      },
    },
    {
      types: ['listItem'],
      attributes: {
        checked: {
          default: null,
          parseHTML: ({ dataset }) => (dataset.checked ? dataset.checked === 'true' : null),
          renderHTML: ({ checked }) => (checked === null ? {} : { 'data-checked': String(checked) }),
        },
      },
    },
  ],
});

const Link = Mark.create({
  name: 'link',
  inclusive: false,
  addAttributes: () => ({ href: unseen(''), title: { ...unseen(), parseHTML: () => null } }),
  parseHTML: () => [{ tag: 'a[href]', getAttrs: (link) => isSafeLink(link.getAttribute('href') ?? '') && null }],
  renderHTML({ mark }) {
    const href = mark.attrs.href as string;
    return ['a', { title: href, ...(isSafeLink(href) && { href, rel: 'noreferrer' }) }, 0];
  },
});

/** It is copied without a `src`, so that no browser fetches a remote address. */
export const Image = Node.create({
  name: 'image',
  group: 'inline',
  inline: true,
  atom: true,
  addAttributes: () => ({ src: unseen(''), alt: unseen(''), title: unseen() }),
  parseHTML: () => [
    {
      tag: 'img[data-src]',
      getAttrs: ({ dataset: { src = '' } }) => (uploadIdOf(src) !== undefined || isLibraryImage(src)) && { src },
    },
  ],
  renderHTML: ({ node }) => ['img', { 'data-src': node.attrs.src as string, alt: node.attrs.alt as string }],
});

/** The stretch of a code block that matters. It is stored beside the code, whose bytes stay as they are. */
const Payload = Mark.create({
  name: 'payload',
  inclusive: false,
  parseHTML: () => [{ tag: 'span.payload' }],
  renderHTML: () => ['span', { class: 'payload' }, 0],
});

const fromData = (name: string): Attribute => ({
  default: '',
  parseHTML: ({ dataset }) => dataset[name],
  renderHTML: (attributes) => ({ [`data-${name}`]: attributes[name] as string }),
});

/** To a finding, a figure or a section. */
export const Reference = Node.create({
  name: 'reference',
  group: 'inline',
  inline: true,
  atom: true,
  addAttributes: () => ({ target: fromData('target') }),
  parseHTML: () => [{ tag: 'span[data-target]' }],
  renderHTML: ({ node, HTMLAttributes }) => ['span', HTMLAttributes, targetInWords(node.attrs.target as string)],
});

const FootnoteReference = Node.create({
  name: 'footnoteReference',
  group: 'inline',
  inline: true,
  atom: true,
  addAttributes: () => ({ label: fromData('label') }),
  parseHTML: () => [{ tag: 'sup[data-label]' }],
  renderHTML: ({ node, HTMLAttributes }) => ['sup', HTMLAttributes, node.attrs.label as string],
});

const FootnoteDefinition = Node.create({
  name: 'footnoteDefinition',
  group: 'block',
  content: 'paragraph+',
  defining: true,
  addAttributes: () => ({ label: fromData('label') }),
  parseHTML: () => [{ tag: 'div[data-label]' }],
  renderHTML: ({ HTMLAttributes }) => ['div', { ...HTMLAttributes, class: 'footnote' }, 0],
});

const IN_CELL = '(paragraph | bulletList | orderedList)+';

/** A line end in the source that reads as a space. */
const SoftBreak = Node.create({
  name: 'softBreak',
  group: 'inline',
  inline: true,
  selectable: false,
  addAttributes: () => ({ text: unseen('\n') }),
  renderHTML: () => ['span', ' '],
  renderText: () => ' ',
});

/** Markdown that the editor cannot show without changing it. */
const SourceBlock = Node.create({
  name: 'sourceBlock',
  group: 'block',
  content: 'text*',
  marks: 'insertion deletion',
  code: true,
  defining: true,
  parseHTML: () => [{ tag: 'pre[data-source]', preserveWhitespace: 'full', priority: 60 }],
  renderHTML: () => [
    'pre',
    { 'data-source': '', title: 'Shown as Markdown, so that it stays exactly as written' },
    ['code', 0],
  ],
});

/** Suggested text. It is never read from the clipboard, so a copy of it is ordinary text. */
const suggestedText = (name: 'insertion' | 'deletion'): Mark =>
  Mark.create({
    name,
    inclusive: false,
    addAttributes: () => ({ id: unseen(''), author: unseen(''), byModel: unseen(false) }),
    renderHTML: ({ mark: { attrs } }) => [
      'span',
      { role: name, 'data-suggested': name, title: `Suggested by ${attrs.author as string}` },
      0,
    ],
  });

/** The same for whatever is not text, since Yjs carries no marks on it. */
const SuggestedNodes = Extension.create({
  name: 'suggestedNodes',
  addGlobalAttributes: () => [
    {
      types: [
        ...['paragraph', 'heading', 'blockquote', 'horizontalRule', 'codeBlock', 'sourceBlock', 'footnoteDefinition'],
        ...['bulletList', 'orderedList', 'listItem', 'table', 'tableRow'],
        ...['image', 'reference', 'footnoteReference', 'hardBreak', 'softBreak'],
      ],
      attributes: {
        suggested: {
          default: null,
          parseHTML: () => null,
          renderHTML: ({ suggested }) => (suggested ? { 'data-suggested': (suggested as { kind: string }).kind } : {}),
        },
      },
    },
  ],
});

interface SchemaOptions {
  image?: AnyExtension;
  reference?: AnyExtension;
  /** A shared text has an undo of its own, which leaves other people's typing alone. */
  isShared?: boolean;
}

export function schemaExtensions({
  image = Image,
  reference = Reference,
  isShared,
}: SchemaOptions = {}): AnyExtension[] {
  const off = { code: false, codeBlock: false, link: false, listItem: false, underline: false } as const;
  return [
    StarterKit.configure({ ...off, trailingNode: false, ...(isShared && { undoRedo: false }) }),
    Code.extend({ excludes: '' }),
    CodeBlock.extend({ marks: 'payload insertion deletion' }).configure({ exitOnTripleEnter: false }),
    ListItem.extend({ content: 'block+' }),
    Table,
    TableRow,
    TableHeader.extend({ content: IN_CELL }),
    TableCell.extend({ content: IN_CELL }),
    ...[
      Link,
      image,
      SoftBreak,
      SourceBlock,
      MarkdownDetails,
      Payload,
      reference,
      FootnoteReference,
      FootnoteDefinition,
    ],
    ...[suggestedText('insertion'), suggestedText('deletion'), SuggestedNodes],
  ];
}
