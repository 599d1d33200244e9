import { deleteCompanyFlow } from './delete-company';
import { ownCompanyFlow } from './edit-own-company';
import { mergeCustomersFlow } from './merge-customers';
import { moveCustomerFlow } from './move-customer';
import { ownDomainFlow } from './own-domain';
import { brandFlow } from './rebrand';
import { setDeadlinesFlow } from './set-deadlines';

export default [
  ownDomainFlow,
  setDeadlinesFlow,
  deleteCompanyFlow,
  ownCompanyFlow,
  moveCustomerFlow,
  mergeCustomersFlow,
  brandFlow,
];
