import type { ButtonProps } from '@mui/material';
import type { ReactElement } from 'react';
import { api } from '../../dataProvider/http';
import { ActionButton } from '../../ui/ActionButton';

export function MarkReady({ id, button }: { id: string; button?: ButtonProps }): ReactElement {
  return (
    <ActionButton
      label="Mark ready"
      button={button}
      action={() => api.post(`findings/${id}/ready`)}
      done="The finding is ready."
    />
  );
}
