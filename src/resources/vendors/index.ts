import Icon from '@mui/icons-material/HandshakeOutlined';
import StatementIcon from '@mui/icons-material/ReceiptLongOutlined';
import { lazy } from 'react';
import { t } from '@contract/i18n';
import { SELLERS, VENDOR_ROLES } from '@contract/roles';
import { defineScreens } from '../../ui/screens';

export default defineScreens({
  resource: {
    name: 'partners',
    roles: [...SELLERS, 'manager'],
    menu: { section: 'Business', order: 20, label: t('Partners'), icon: Icon, roles: ['sales', 'manager'] },
    list: lazy(() => import('./VendorList')),
    page: lazy(() => import('./VendorPage')),
  },
  pages: [
    {
      path: 'statement',
      roles: VENDOR_ROLES,
      menu: { section: 'Finance', order: 10, label: t('Statement'), icon: StatementIcon },
      page: lazy(() => import('./OwnStatement')),
    },
  ],
});
