import TranslateIcon from '@mui/icons-material/TranslateOutlined';
import { lazy } from 'react';
import { t } from '@contract/i18n';
import { defineScreens } from '../../ui/screens';

export default defineScreens({
  pages: [
    {
      path: 'translations',
      roles: ['manager', 'engineer', 'sales', 'vendor-admin'],
      menu: { section: 'Writing', order: 28, label: t('Translations'), icon: TranslateIcon },
      page: lazy(() => import('./Translations')),
    },
  ],
});
