import Icon from '@mui/icons-material/ForumOutlined';
import { lazy } from 'react';
import { ROLES, TEAM } from '@contract/roles';
import { defineScreens, type PageScreen } from '../ui/screens';

export const CHAT_STAFF = [...TEAM, 'sales'] as const;

export const chats = defineScreens({
  name: 'chats',
  roles: ROLES.filter((role) => role !== 'proofreader'),
  menu: {
    section: 'Work',
    order: 91,
    label: 'Chats',
    icon: Icon,
    roles: ['vendor-admin', 'vendor-member', 'customer-admin', 'customer-member'],
  },
  sort: { field: 'createdAt', order: 'DESC' },
  list: lazy(() => import('./transcripts/ChatList')),
  page: lazy(() => import('./transcripts/ChatPage')),
});

export const chatPages: PageScreen[] = [
  {
    path: 'chat',
    roles: CHAT_STAFF,
    menu: { section: 'Work', order: 90, label: 'Chat console', icon: Icon },
    page: lazy(() => import('./console/Console')),
  },
];
