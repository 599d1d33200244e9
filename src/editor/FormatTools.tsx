import HighlightIcon from '@mui/icons-material/BorderColorOutlined';
import CaptionIcon from '@mui/icons-material/SubtitlesOutlined';
import { t } from '@contract/i18n';
import { TABLE_CAPTION } from '@contract/markdown-conventions';
import CodeIcon from '@mui/icons-material/CodeOutlined';
import BoldIcon from '@mui/icons-material/FormatBoldOutlined';
import ItalicIcon from '@mui/icons-material/FormatItalicOutlined';
import BulletsIcon from '@mui/icons-material/FormatListBulletedOutlined';
import NumbersIcon from '@mui/icons-material/FormatListNumberedOutlined';
import LinkIcon from '@mui/icons-material/LinkOutlined';
import TableIcon from '@mui/icons-material/TableChartOutlined';
import BlockIcon from '@mui/icons-material/TerminalOutlined';
import HeadingIcon from '@mui/icons-material/TitleOutlined';
import { Box, Button, Popover, TextField } from '@mui/material';
import { findParentNode, type Editor } from '@tiptap/core';
import { TextSelection } from '@tiptap/pm/state';
import { useEditorState } from '@tiptap/react';
import { useState, type ReactElement } from 'react';
import { isSafeLink } from '@contract/markdown';
import { LANGUAGE_LABELS } from '../ui/code/tokens';
import { ToolButton } from './ToolButton';
import { ToolMenu, type Command, type Icon } from './ToolMenu';

const TOGGLES: [name: string, label: string, icon: Icon, Command][] = [
  ['bold', t('Bold'), BoldIcon, (chain) => chain.toggleBold()],
  ['italic', t('Italic'), ItalicIcon, (chain) => chain.toggleItalic()],
  ['code', t('Inline code'), CodeIcon, (chain) => chain.toggleCode()],
  ['bulletList', t('Bulleted list'), BulletsIcon, (chain) => chain.toggleBulletList()],
  ['orderedList', t('Numbered list'), NumbersIcon, (chain) => chain.toggleOrderedList()],
];

const STYLES: Record<string, Command> = {
  [t('Paragraph')]: (chain) => chain.setParagraph(),
  [t('Heading')]: (chain) => chain.setHeading({ level: 2 }),
  [t('Subheading')]: (chain) => chain.setHeading({ level: 3 }),
  [t('Quotation')]: (chain) => chain.toggleBlockquote(),
  [t('Indent list item')]: (chain) => chain.sinkListItem('listItem'),
  [t('Outdent list item')]: (chain) => chain.liftListItem('listItem'),
};

const languageCommands = (isInCode: boolean): Record<string, Command> => ({
  ...Object.fromEntries(
    Object.entries({ '': t('Plain text'), ...LANGUAGE_LABELS }).map(([language, label]): [string, Command] => [
      label,
      (chain) => (isInCode ? chain.updateAttributes('codeBlock', { language }) : chain.setCodeBlock({ language })),
    ]),
  ),
  ...(isInCode && { [t('Go on below the block')]: (chain) => chain.exitCode() }),
});

const NEW_TABLE: Record<string, Command> = {
  [t('Insert a table')]: (chain) => chain.insertTable({ rows: 3, cols: 3 }),
};
const IN_TABLE: Record<string, Command> = {
  [t('Add a row below')]: (chain) => chain.addRowAfter(),
  [t('Add a column to the right')]: (chain) => chain.addColumnAfter(),
  [t('Add a caption')]: (chain) =>
    chain.command(({ tr, state: { schema } }) => {
      const table = findParentNode(({ type }) => type.name === 'table')(tr.selection);
      const end = (table?.pos ?? 0) + (table?.node.nodeSize ?? 0);
      if (!tr.doc.nodeAt(end)?.textContent.startsWith(TABLE_CAPTION))
        tr.insert(end, schema.node('paragraph', null, schema.text(TABLE_CAPTION)));
      tr.setSelection(TextSelection.create(tr.doc, end + (tr.doc.nodeAt(end)?.nodeSize ?? 1) - 1));
      return true;
    }),
  [t('Delete the row')]: (chain) => chain.deleteRow(),
  [t('Delete the column')]: (chain) => chain.deleteColumn(),
  [t('Delete the table')]: (chain) => chain.deleteTable(),
};

function LinkTool({ editor, isOn }: { editor: Editor; isOn: boolean }): ReactElement {
  const [form, setForm] = useState<{ anchor: HTMLElement; href: string; isRefused?: boolean }>();
  function apply(href: string): void {
    if (form && href && !isSafeLink(href)) return setForm({ ...form, isRefused: true });
    const chain = editor.chain().focus().extendMarkRange('link');
    const link = { type: 'link', attrs: { href } };
    if (!href) chain.unsetMark('link');
    else if (editor.state.selection.empty && !isOn) chain.insertContent({ type: 'text', text: href, marks: [link] });
    else chain.setMark('link', link.attrs);
    chain.run();
    setForm(undefined);
  }
  const open = (anchor: HTMLElement): void =>
    setForm({ anchor, href: String(editor.getAttributes('link').href ?? '') });
  return (
    <>
      <ToolButton label={t('Link')} icon={LinkIcon} isOn={isOn} onClick={({ currentTarget }) => open(currentTarget)} />
      {form && (
        <Popover open anchorEl={form.anchor} onClose={() => setForm(undefined)}>
          <Box
            component="form"
            sx={{ p: 2, display: 'flex', gap: 1, alignItems: 'start' }}
            onSubmit={(event) => {
              event.preventDefault();
              event.stopPropagation();
              apply(form.href.trim());
            }}
          >
            <TextField
              label={t('Address')}
              autoFocus
              value={form.href}
              error={form.isRefused}
              helperText={
                form.isRefused ? t('Start with https://, http:// or mailto:.') : t('Empty it to remove the link.')
              }
              onChange={({ target }) => setForm({ anchor: form.anchor, href: target.value })}
            />
            <Button type="submit">{t('Apply')}</Button>
          </Box>
        </Popover>
      )}
    </>
  );
}

function CaptionTool({ editor }: { editor: Editor }): ReactElement {
  const [form, setForm] = useState<{ anchor: HTMLElement; caption: string }>();
  const open = (anchor: HTMLElement): void =>
    setForm({ anchor, caption: String(editor.getAttributes('codeBlock').caption ?? '') });
  return (
    <>
      <ToolButton
        label={t('Caption for the block')}
        icon={CaptionIcon}
        onClick={({ currentTarget }) => open(currentTarget)}
      />
      {form && (
        <Popover open anchorEl={form.anchor} onClose={() => setForm(undefined)}>
          <Box
            component="form"
            sx={{ p: 2, display: 'flex', gap: 1, alignItems: 'start' }}
            onSubmit={(event) => {
              event.preventDefault();
              event.stopPropagation();
              editor.chain().focus().updateAttributes('codeBlock', { caption: form.caption.trim() }).run();
              setForm(undefined);
            }}
          >
            <TextField
              label={t('Caption')}
              autoFocus
              value={form.caption}
              onChange={({ target }) => setForm({ ...form, caption: target.value })}
            />
            <Button type="submit">{t('Apply')}</Button>
          </Box>
        </Popover>
      )}
    </>
  );
}

const WATCHED = [...TOGGLES.map(([name]) => name), 'link', 'table', 'codeBlock', 'payload'];

export function FormatTools({ editor }: { editor: Editor }): ReactElement {
  const active = useEditorState({ editor, selector: () => WATCHED.filter((name) => editor.isActive(name)) });
  return (
    <>
      <ToolMenu editor={editor} label={t('Text style')} icon={HeadingIcon} commands={STYLES} />
      {active.includes('codeBlock') && (
        <>
          <ToolButton
            label={t('Highlight the selection')}
            icon={HighlightIcon}
            isOn={active.includes('payload')}
            onClick={() => editor.chain().focus().toggleMark('payload', {}, { extendEmptyMarkRange: true }).run()}
          />
          <CaptionTool editor={editor} />
        </>
      )}
      {TOGGLES.slice(active.includes('codeBlock') ? 2 : 0).map(([name, label, icon, command]) => (
        <ToolButton
          key={name}
          {...{ label, icon }}
          isOn={active.includes(name)}
          onClick={() => command(editor.chain().focus()).run()}
        />
      ))}
      <LinkTool editor={editor} isOn={active.includes('link')} />
      <ToolMenu
        editor={editor}
        label={t('Code or HTTP block')}
        icon={BlockIcon}
        commands={languageCommands(active.includes('codeBlock'))}
      />
      <ToolMenu
        editor={editor}
        label={t('Table')}
        icon={TableIcon}
        commands={active.includes('table') ? IN_TABLE : NEW_TABLE}
      />
    </>
  );
}
