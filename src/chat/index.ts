import Icon from '@mui/icons-material/ForumOutlined';
import { lazy } from 'react';
import { t } from '@contract/i18n';
import { ROLES, TEAM } from '@contract/roles';
import { defineScreens, lazyExport, tabOn } from '../ui/screens';

export const CHAT_STAFF = [...TEAM, 'sales'] as const;

export default defineScreens({
  resource: {
    name: 'chats',
    roles: ROLES.filter((role) => role !== 'proofreader'),
    menu: {
      section: 'Chat',
      order: 91,
      label: t('Chats'),
      icon: Icon,
      roles: ['vendor-admin', 'vendor-member', 'customer-admin', 'customer-member'],
    },
    sort: { field: 'createdAt', order: 'DESC' },
    list: lazy(() => import('./transcripts/ChatList')),
    page: lazy(() => import('./transcripts/ChatPage')),
  },
  pages: [
    {
      path: 'chat',
      roles: CHAT_STAFF,
      menu: { section: 'Chat', order: 90, label: t('Chat console'), icon: Icon },
      page: lazy(() => import('./console/Console')),
    },
  ],
  tabs: [
    tabOn('customers', {
      key: 'chats',
      label: t('Chats'),
      order: 60,
      isShown: (_customer, user) => user.accountType === 'staff',
      content: lazyExport(() => import('./tabs'), 'CustomerChats'),
    }),
  ],
});
