import type { ButtonProps } from '@mui/material';
import type { ReactElement } from 'react';
import { dataProvider } from '../../dataProvider';
import { ActionButton } from '../../ui/ActionButton';

export function MarkReady({ id, button }: { id: string; button?: ButtonProps }): ReactElement {
  return (
    <ActionButton
      label="Mark ready"
      button={button}
      action={() => dataProvider.call('POST /findings/:id/ready', { id })}
      done="The finding is ready."
    />
  );
}
