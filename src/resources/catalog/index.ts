import { t } from '@contract/i18n';
import { defineScreens } from '../../ui/screens';

const SERVICES = '/app/settings/admin?tab=catalog';

export default defineScreens({
  places: [
    {
      resource: 'services',
      label: t('Services'),
      roles: ['admin'],
      list: SERVICES,
      page: (id) => `${SERVICES}&service=${id}`,
    },
    { resource: 'plans', label: t('Plans'), roles: ['admin'], list: '/app/settings/admin?tab=plans' },
  ],
});
