import { IconButton, Tooltip, type SvgIcon } from '@mui/material';
import type { MouseEvent, ReactElement } from 'react';

interface ToolButtonProps {
  label: string;
  icon: typeof SvgIcon;
  isOn?: boolean;
  onClick: (event: MouseEvent<HTMLElement>) => unknown;
}

/** A click on it leaves the caret and the selection where they are. */
export function ToolButton({ label, icon: Icon, isOn, onClick }: ToolButtonProps): ReactElement {
  return (
    <Tooltip title={label} disableInteractive>
      <IconButton
        size="small"
        aria-pressed={isOn}
        color={isOn ? 'primary' : 'default'}
        onMouseDown={(event) => event.preventDefault()}
        onClick={onClick}
        sx={{ borderRadius: 1, p: { xs: 0.375, sm: 0.625 }, bgcolor: isOn ? 'action.selected' : undefined }}
      >
        <Icon sx={{ fontSize: 18 }} />
      </IconButton>
    </Tooltip>
  );
}
