import { activateFlow } from './activate-user';
import { ownAccountFlow } from './change-own-account';
import { setUpFlow } from './found-firm';
import { inviteManyFlow } from './invite-many';
import { inviteFlow } from './invite-user';
import { manageUsersFlow } from './manage-users';
import { removeUserFlow } from './remove-user';
import { signUpFlow } from './sign-up';

export default [
  activateFlow,
  ownAccountFlow,
  setUpFlow,
  inviteFlow,
  inviteManyFlow,
  manageUsersFlow,
  removeUserFlow,
  signUpFlow,
];
