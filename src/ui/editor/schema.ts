import { Extension, Mark, Node, type AnyExtension } from '@tiptap/core';
import { Code } from '@tiptap/extension-code';
import { CodeBlock } from '@tiptap/extension-code-block';
import { ListItem } from '@tiptap/extension-list';
import { Table, TableCell, TableHeader, TableRow } from '@tiptap/extension-table';
import { StarterKit } from '@tiptap/starter-kit';
import { isSafeLink, uploadIdOf } from '@contract/markdown';

const unseen = (fallback: unknown = null): { default: unknown; rendered: false } => ({
  default: fallback,
  rendered: false,
});

/** What Markdown records and the stock nodes do not. */
const MarkdownDetails = Extension.create({
  name: 'markdownDetails',
  addGlobalAttributes: () => [
    { types: ['bulletList', 'orderedList'], attributes: { spread: unseen(false) } },
    { types: ['codeBlock'], attributes: { meta: unseen() } },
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
      getAttrs: ({ dataset: { src = '' } }) => uploadIdOf(src) !== undefined && { src },
    },
  ],
  renderHTML: ({ node }) => ['img', { 'data-src': node.attrs.src as string, alt: node.attrs.alt as string }],
});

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
  marks: '',
  code: true,
  defining: true,
  parseHTML: () => [{ tag: 'pre[data-source]', preserveWhitespace: 'full', priority: 60 }],
  renderHTML: () => [
    'pre',
    { 'data-source': '', title: 'Shown as Markdown, so that it stays exactly as written' },
    ['code', 0],
  ],
});

export function schemaExtensions(image: AnyExtension = Image): AnyExtension[] {
  const off = { code: false, codeBlock: false, link: false, listItem: false, underline: false } as const;
  return [
    StarterKit.configure({ ...off, trailingNode: false }),
    Code.extend({ excludes: '' }),
    CodeBlock.configure({ exitOnTripleEnter: false }),
    ListItem.extend({ content: 'block+' }),
    Table,
    TableRow,
    TableHeader.extend({ content: 'paragraph+' }),
    TableCell.extend({ content: 'paragraph+' }),
    ...[Link, image, SoftBreak, SourceBlock, MarkdownDetails],
  ];
}
