import DarkIcon from '@mui/icons-material/DarkModeOutlined';
import LightIcon from '@mui/icons-material/LightModeOutlined';
import LogoutIcon from '@mui/icons-material/LogoutOutlined';
import { Box, Button, Divider, ListItemIcon, Menu, MenuItem, Typography, useTheme } from '@mui/material';
import { useSetAtom } from 'jotai';
import { useState, type ReactElement } from 'react';
import { useNotify } from 'react-admin';
import { ROLE_LABELS } from '@contract/roles';
import { logout } from '../authProvider/session';
import { messageOf } from '../dataProvider/http';
import { useSession } from '../state/session';
import { colorModeAtom } from '../state/shell';
import { Initials } from '../ui/Identity';

export function UserMenu(): ReactElement {
  const { user, profile, company } = useSession();
  const [anchor, setAnchor] = useState<HTMLElement | null>(null);
  const setColorMode = useSetAtom(colorModeAtom);
  const isDark = useTheme().palette.mode === 'dark';
  const notify = useNotify();
  return (
    <>
      <Button
        color="inherit"
        aria-label={`Account: ${user.name}`}
        aria-haspopup="menu"
        onClick={(event) => setAnchor(event.currentTarget)}
        sx={{ gap: 1, py: 0.5, px: 1, minWidth: 0 }}
      >
        <Initials name={user.name} isPerson />
        <Box component="span" sx={{ display: { xs: 'none', sm: 'inline' } }}>
          {user.name}
        </Box>
      </Button>
      <Menu anchorEl={anchor} open={anchor !== null} onClose={() => setAnchor(null)}>
        <Box component="li" role="none" sx={{ px: 2, pb: 1.5, pt: 0.5 }}>
          <Typography variant="h3" component="div">
            {profile.email}
          </Typography>
          <Typography variant="caption" color="textSecondary">
            {user.roles.map((role) => ROLE_LABELS[role]).join(', ')} · {company.name}
          </Typography>
        </Box>
        <Divider component="li" />
        <MenuItem onClick={() => setColorMode(isDark ? 'light' : 'dark')}>
          <ListItemIcon>{isDark ? <LightIcon fontSize="small" /> : <DarkIcon fontSize="small" />}</ListItemIcon>
          {isDark ? 'Light theme' : 'Dark theme'}
        </MenuItem>
        <MenuItem onClick={() => void logout().catch((error: unknown) => notify(messageOf(error), { type: 'error' }))}>
          <ListItemIcon>
            <LogoutIcon fontSize="small" />
          </ListItemIcon>
          Sign out
        </MenuItem>
      </Menu>
    </>
  );
}
