import { ListSubheader, Menu, MenuItem } from '@mui/material';
import type { ChainedCommands, Editor } from '@tiptap/core';
import { useState, type ComponentProps, type ReactElement } from 'react';
import { ToolButton } from './ToolButton';

export type Command = (chain: ChainedCommands) => ChainedCommands;
export type Icon = ComponentProps<typeof ToolButton>['icon'];

interface ToolMenuProps {
  editor: Editor;
  label: string;
  icon: Icon;
  /** A null is a heading for those that follow. */
  commands: Record<string, Command | null>;
}

export function ToolMenu({ editor, commands, ...button }: ToolMenuProps): ReactElement {
  const [anchor, setAnchor] = useState<HTMLElement>();
  function choose(command: Command): void {
    setAnchor(undefined);
    command(editor.chain().focus()).run();
  }
  return (
    <>
      <ToolButton {...button} onClick={({ currentTarget }) => setAnchor(currentTarget)} />
      {anchor && (
        <Menu
          open
          anchorEl={anchor}
          disableRestoreFocus
          onClose={() => choose((chain) => chain)}
          sx={{ maxHeight: 560 }}
        >
          {Object.entries(commands).map(([name, command]) =>
            command ? (
              <MenuItem key={name} dense onClick={() => choose(command)}>
                {name}
              </MenuItem>
            ) : (
              <ListSubheader
                key={name}
                disableSticky
                sx={{
                  lineHeight: '32px',
                  mt: 0.5,
                  borderTop: 1,
                  borderColor: 'divider',
                  fontSize: 12,
                  fontWeight: 600,
                }}
              >
                {name}
              </ListSubheader>
            ),
          )}
        </Menu>
      )}
    </>
  );
}
