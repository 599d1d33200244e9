import { useState, type ReactElement } from 'react';
import { askAsVisitor, reloadSessionEverywhere } from '../../authProvider/session';
import { AuthForm } from './AuthForm';
import { AuthStep } from './AuthStep';
import { useToken } from './mailed-link';
import { WhileLinkWorks } from './WhileLinkWorks';

export default function ConfirmAddress(): ReactElement {
  const token = useToken();
  const [isDone, setIsDone] = useState(false);
  if (isDone)
    return (
      <AuthStep
        title="Your address is changed"
        text="Use the new one to sign in from now on."
        label="Go to the portal"
        to="/app"
      />
    );
  return (
    <WhileLinkWorks kind="address">
      <AuthForm
        title="Confirm your new address"
        text="You will sign in with the address that this link was sent to."
        submitLabel="Use this address"
        submit={() =>
          askAsVisitor('POST /auth/address', { token })
            .then(reloadSessionEverywhere)
            .then(() => setIsDone(true))
        }
      />
    </WhileLinkWorks>
  );
}
