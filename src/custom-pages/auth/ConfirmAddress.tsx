import { useState, type ReactElement } from 'react';
import { askAsVisitor, reloadSessionEverywhere } from '../../authProvider/session';
import { AuthForm } from './AuthForm';
import { AuthStep } from './AuthStep';
import { useToken } from './mailed-link';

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
    <AuthForm
      title="Confirm your new address"
      text="You will sign in with the address that this link was sent to. If the link no longer works, ask for a new one in your settings."
      submitLabel="Use this address"
      submit={() =>
        askAsVisitor('address', { token })
          .then(reloadSessionEverywhere)
          .then(() => setIsDone(true))
      }
    />
  );
}
