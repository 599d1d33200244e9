import type { ReactElement } from 'react';
import { INVITATION_DAYS } from '@contract/constants';
import { AuthStep } from './AuthStep';

export default function Created(): ReactElement {
  return (
    <AuthStep
      title="Your account is created"
      text={`Open the link that we have mailed you to activate it. It works for ${INVITATION_DAYS} days. Have an authenticator app at hand.`}
    />
  );
}
