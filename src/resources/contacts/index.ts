import { ROLES } from '@contract/roles';
import { declareScreens } from '../../ui/declared/declare';

export default declareScreens('contacts', {
  records: () => import('@contract/records/contacts'),
  roles: ROLES.filter((role) => role !== 'proofreader'),
  tabOn: ['customers', 'partners'],
});
