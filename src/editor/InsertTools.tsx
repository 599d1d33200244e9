import InsertIcon from '@mui/icons-material/AddBoxOutlined';
import type { Editor } from '@tiptap/core';
import { TextSelection } from '@tiptap/pm/state';
import { useContext, type ReactElement } from 'react';
import { t } from '@contract/i18n';
import { PAGE_BREAK } from '@contract/markdown-conventions';
import { GENERATED_BLOCKS, REPORT_PLACEHOLDERS } from '@contract/placeholders';
import { inQuotes } from '@contract/text';
import { useAll } from '../dataProvider/hooks';
import { readDocument } from '@contract/editor/document';
import { WritingLanguage } from './passages';
import { TargetsContext } from './references';
import { ToolMenu, type Command } from './ToolMenu';

/** Which of a report's texts it is. Evidence takes no placeholders, and only a section takes generated blocks. */
export type TextKind = 'section' | 'finding' | 'evidence';

/** After the top-level block that holds the caret, or in its place if that is empty. */
const insertBlocks =
  (markdown: string): Command =>
  (chain) =>
    chain.command(({ tr, state: { schema } }) => {
      const { $to } = tr.selection;
      const end = $to.depth > 0 ? $to.after(1) : $to.pos;
      const start =
        $to.depth === 1 && $to.parent.type.name === 'paragraph' && $to.parent.childCount === 0 ? $to.before(1) : end;
      const { content } = readDocument(schema, markdown);
      tr.replaceWith(start, end, content.addToEnd(schema.node('paragraph')));
      tr.setSelection(TextSelection.create(tr.doc, start + content.size + 1)).scrollIntoView();
      return true;
    });

const insertFootnote: Command = (chain) =>
  chain.command(({ tr, state: { schema } }) => {
    if (tr.selection.$to.parent.type.name !== 'paragraph') return false;
    let last = 0;
    tr.doc.descendants(({ attrs }) => void (last = Math.max(last, Number(attrs.label) || 0)));
    const label = String(last + 1);
    tr.insert(tr.selection.to, schema.node('footnoteReference', { label }));
    tr.insert(tr.doc.content.size, schema.node('footnoteDefinition', { label }, schema.node('paragraph')));
    tr.setSelection(TextSelection.create(tr.doc, tr.doc.content.size - 2)).scrollIntoView();
    return true;
  });

const typeText =
  (text: string): Command =>
  (chain) =>
    chain.insertContent({ type: 'text', text });

const startReference: Command = (chain) =>
  chain.command(({ tr }) => {
    tr.insertText(/[^\s(]$/.test(tr.selection.$from.nodeBefore?.text ?? '') ? ' #' : '#');
    return true;
  });

const group = (title: string, entries: [string, Command][]): Record<string, Command | null> =>
  entries.length > 0 ? { [title]: null, ...Object.fromEntries(entries) } : {};

export function InsertTools({ editor, kind }: { editor: Editor; kind: TextKind }): ReactElement {
  const { data: passages = [] } = useAll('passages');
  const { said } = useContext(WritingLanguage);
  const placeholders = Object.entries(REPORT_PLACEHOLDERS).filter(([name]) => kind !== 'evidence' && name !== 'title');
  const commands = {
    ...(useContext(TargetsContext).length > 0 && {
      [t('Reference to a finding, figure or section (#)')]: startReference,
    }),
    [t('Footnote')]: insertFootnote,
    [t('Page break')]: insertBlocks(PAGE_BREAK),
    ...group(
      t('Generated blocks'),
      kind === 'section'
        ? Object.entries(GENERATED_BLOCKS).map(([name, label]) => [label, insertBlocks(`{{${name}}}`)])
        : [],
    ),
    ...group(
      t('Passages'),
      kind === 'evidence' ? [] : passages.map(({ title, text }) => [inQuotes(title), insertBlocks(said(text))]),
    ),
    ...group(
      t('Placeholders'),
      placeholders.map(([name, label]) => [label, typeText(`{{${name}}}`)]),
    ),
  };
  return <ToolMenu editor={editor} label={t('Insert')} icon={InsertIcon} commands={commands} />;
}
