import { defineScreens } from '../../ui/screens';

const SERVICES = '/app/settings/admin?tab=catalog';

export default defineScreens({
  places: [
    {
      resource: 'services',
      label: 'Services',
      roles: ['admin'],
      list: SERVICES,
      page: (id) => `${SERVICES}&service=${id}`,
    },
    { resource: 'plans', label: 'Plans', roles: ['admin'], list: '/app/settings/admin?tab=plans' },
  ],
});
