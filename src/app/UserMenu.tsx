import DarkIcon from '@mui/icons-material/DarkModeOutlined';
import LightIcon from '@mui/icons-material/LightModeOutlined';
import LogoutIcon from '@mui/icons-material/LogoutOutlined';
import AccountIcon from '@mui/icons-material/PersonOutlined';
import SwitchIcon from '@mui/icons-material/SwapHorizOutlined';
import {
  Box,
  Button,
  Dialog,
  DialogActions,
  DialogContent,
  DialogTitle,
  Divider,
  ListItemIcon,
  Menu,
  MenuItem,
  Typography,
  useTheme,
} from '@mui/material';
import { useState, type ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { t } from '@contract/i18n';
import { ROLE_LABELS } from '@contract/roles';
import { authProvider } from '../authProvider';
import { changeProfile, switchCompany } from '../authProvider/session';
import { hasUnsentWork } from '../editor/shared/saving';
import { useSession } from '../state/session';
import { useAction } from '../ui/ActionButton';
import { Initials } from '../ui/Identity';

export function UserMenu(): ReactElement {
  const { user, profile, company, memberships } = useSession();
  const [anchor, setAnchor] = useState<HTMLElement | null>(null);
  const isDark = useTheme().palette.mode === 'dark';
  const { run } = useAction();
  const [isAsking, setIsAsking] = useState(false);
  const signOut = (): void => run(() => authProvider.logout({ byUser: true }));
  return (
    <>
      <Button
        color="inherit"
        aria-label={t('Account: {user}', { user: user.name })}
        aria-haspopup="menu"
        onClick={(event) => setAnchor(event.currentTarget)}
        sx={{ gap: 1, py: 0.5, px: 1, minWidth: 0 }}
      >
        <Initials name={user.name} pictureUrl={profile.pictureUrl} isPerson />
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
        <MenuItem component={Link} to="/app/settings/user" onClick={() => setAnchor(null)}>
          <ListItemIcon>
            <AccountIcon fontSize="small" />
          </ListItemIcon>
          {t('Your account')}
        </MenuItem>
        {memberships
          .filter(({ userId }) => userId !== user.id)
          .map((other) => (
            <MenuItem key={other.userId} onClick={() => run(() => switchCompany(other.userId))}>
              <ListItemIcon>
                <SwitchIcon fontSize="small" />
              </ListItemIcon>
              {t('Switch to {company}', { company: other.company.name })}
            </MenuItem>
          ))}
        <MenuItem onClick={() => run(() => changeProfile({ theme: isDark ? 'light' : 'dark' }))}>
          <ListItemIcon>{isDark ? <LightIcon fontSize="small" /> : <DarkIcon fontSize="small" />}</ListItemIcon>
          {isDark ? t('Light theme') : t('Dark theme')}
        </MenuItem>
        <MenuItem onClick={() => (hasUnsentWork() ? setIsAsking(true) : signOut())}>
          <ListItemIcon>
            <LogoutIcon fontSize="small" />
          </ListItemIcon>
          {t('Sign out')}
        </MenuItem>
      </Menu>
      <Dialog open={isAsking} onClose={() => setIsAsking(false)}>
        <DialogTitle>{t('Some of your text is not saved')}</DialogTitle>
        <DialogContent>
          {t('Signing out erases it. Stay signed in, and it is sent as soon as the portal can be reached.')}
        </DialogContent>
        <DialogActions sx={{ px: 3, py: 2 }}>
          <Button color="error" onClick={signOut}>
            {t('Erase it and sign out')}
          </Button>
          <Button variant="contained" onClick={() => setIsAsking(false)}>
            {t('Stay signed in')}
          </Button>
        </DialogActions>
      </Dialog>
    </>
  );
}
