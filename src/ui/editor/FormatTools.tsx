import CodeIcon from '@mui/icons-material/CodeOutlined';
import BoldIcon from '@mui/icons-material/FormatBoldOutlined';
import ItalicIcon from '@mui/icons-material/FormatItalicOutlined';
import BulletsIcon from '@mui/icons-material/FormatListBulletedOutlined';
import NumbersIcon from '@mui/icons-material/FormatListNumberedOutlined';
import LinkIcon from '@mui/icons-material/LinkOutlined';
import TableIcon from '@mui/icons-material/TableChartOutlined';
import BlockIcon from '@mui/icons-material/TerminalOutlined';
import HeadingIcon from '@mui/icons-material/TitleOutlined';
import { Box, Button, Menu, MenuItem, Popover, TextField } from '@mui/material';
import type { ChainedCommands, Editor } from '@tiptap/core';
import { useEditorState } from '@tiptap/react';
import { useState, type ComponentProps, type ReactElement } from 'react';
import { isSafeLink } from '@contract/markdown';
import { LANGUAGE_LABELS } from '../code/tokens';
import { ToolButton } from './ToolButton';

type Command = (chain: ChainedCommands) => ChainedCommands;
type Icon = ComponentProps<typeof ToolButton>['icon'];

const TOGGLES: [name: string, label: string, icon: Icon, Command][] = [
  ['bold', 'Bold', BoldIcon, (chain) => chain.toggleBold()],
  ['italic', 'Italic', ItalicIcon, (chain) => chain.toggleItalic()],
  ['code', 'Inline code', CodeIcon, (chain) => chain.toggleCode()],
  ['bulletList', 'Bulleted list', BulletsIcon, (chain) => chain.toggleBulletList()],
  ['orderedList', 'Numbered list', NumbersIcon, (chain) => chain.toggleOrderedList()],
];

const STYLES: Record<string, Command> = {
  Paragraph: (chain) => chain.setParagraph(),
  Heading: (chain) => chain.setHeading({ level: 2 }),
  Subheading: (chain) => chain.setHeading({ level: 3 }),
  Quotation: (chain) => chain.toggleBlockquote(),
  'Indent list item': (chain) => chain.sinkListItem('listItem'),
  'Outdent list item': (chain) => chain.liftListItem('listItem'),
};

const languageCommands = (isInCode: boolean): Record<string, Command> => ({
  ...Object.fromEntries(
    Object.entries({ '': 'Plain text', ...LANGUAGE_LABELS }).map(([language, label]): [string, Command] => [
      label,
      (chain) => (isInCode ? chain.updateAttributes('codeBlock', { language }) : chain.setCodeBlock({ language })),
    ]),
  ),
  ...(isInCode && { 'Go on below the block': (chain) => chain.exitCode() }),
});

const NEW_TABLE: Record<string, Command> = { 'Insert a table': (chain) => chain.insertTable({ rows: 3, cols: 3 }) };
const IN_TABLE: Record<string, Command> = {
  'Add a row below': (chain) => chain.addRowAfter(),
  'Add a column to the right': (chain) => chain.addColumnAfter(),
  'Delete the row': (chain) => chain.deleteRow(),
  'Delete the column': (chain) => chain.deleteColumn(),
  'Delete the table': (chain) => chain.deleteTable(),
};

interface ToolMenuProps {
  editor: Editor;
  label: string;
  icon: Icon;
  commands: Record<string, Command>;
}

function ToolMenu({ editor, commands, ...button }: ToolMenuProps): ReactElement {
  const [anchor, setAnchor] = useState<HTMLElement>();
  function choose(command: Command): void {
    setAnchor(undefined);
    command(editor.chain().focus()).run();
  }
  return (
    <>
      <ToolButton {...button} onClick={({ currentTarget }) => setAnchor(currentTarget)} />
      {anchor && (
        <Menu open anchorEl={anchor} disableRestoreFocus onClose={() => choose((chain) => chain)}>
          {Object.entries(commands).map(([name, command]) => (
            <MenuItem key={name} dense onClick={() => choose(command)}>
              {name}
            </MenuItem>
          ))}
        </Menu>
      )}
    </>
  );
}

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
      <ToolButton label="Link" icon={LinkIcon} isOn={isOn} onClick={({ currentTarget }) => open(currentTarget)} />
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
              label="Address"
              autoFocus
              value={form.href}
              error={form.isRefused}
              helperText={form.isRefused ? 'Start with https://, http:// or mailto:.' : 'Empty it to remove the link.'}
              onChange={({ target }) => setForm({ anchor: form.anchor, href: target.value })}
            />
            <Button type="submit">Apply</Button>
          </Box>
        </Popover>
      )}
    </>
  );
}

const WATCHED = [...TOGGLES.map(([name]) => name), 'link', 'table', 'codeBlock'];

export function FormatTools({ editor }: { editor: Editor }): ReactElement {
  const active = useEditorState({ editor, selector: () => WATCHED.filter((name) => editor.isActive(name)) });
  return (
    <>
      <ToolMenu editor={editor} label="Text style" icon={HeadingIcon} commands={STYLES} />
      {TOGGLES.map(([name, label, icon, command]) => (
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
        label="Code or HTTP block"
        icon={BlockIcon}
        commands={languageCommands(active.includes('codeBlock'))}
      />
      <ToolMenu
        editor={editor}
        label="Table"
        icon={TableIcon}
        commands={active.includes('table') ? IN_TABLE : NEW_TABLE}
      />
    </>
  );
}
