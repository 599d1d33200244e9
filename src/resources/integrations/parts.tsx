import TrackerIcon from '@mui/icons-material/BugReportOutlined';
import ChatIcon from '@mui/icons-material/ForumOutlined';
import GithubIcon from '@mui/icons-material/GitHub';
import TeamsIcon from '@mui/icons-material/GroupsOutlined';
import WebhookIcon from '@mui/icons-material/WebhookOutlined';
import { Avatar } from '@mui/material';
import type { ReactElement } from 'react';
import { HEALTH_LABELS } from '@contract/integrations';
import type { Integration } from '@contract/schemas/integrations';
import { statusChipOf } from '../../ui/StatusChip';

export const HealthChip = statusChipOf(HEALTH_LABELS, {
  unfinished: 'warning',
  untested: 'info',
  working: 'success',
  failing: 'error',
  off: 'warning',
});

const ICONS: Record<string, typeof ChatIcon> = { github: GithubIcon, teams: TeamsIcon, webhook: WebhookIcon };

export function KindIcon({ of: { kind, isTracker } }: { of: Integration }): ReactElement {
  const Icon = ICONS[kind] ?? (isTracker ? TrackerIcon : ChatIcon);
  return (
    <Avatar variant="rounded" sx={{ bgcolor: 'action.hover', color: 'primary.main' }}>
      <Icon />
    </Avatar>
  );
}
