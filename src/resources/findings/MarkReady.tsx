import type { ButtonProps } from '@mui/material';
import type { ReactElement } from 'react';
import { t } from '@contract/i18n';
import { dataProvider } from '../../dataProvider';
import { ActionButton } from '../../ui/ActionButton';

export function MarkReady({ id, button }: { id: string; button?: ButtonProps }): ReactElement {
  return (
    <ActionButton
      label={t('Mark ready')}
      button={button}
      action={() => dataProvider.call('POST /findings/:id/ready', { id })}
      done={t('The finding is ready.')}
    />
  );
}
