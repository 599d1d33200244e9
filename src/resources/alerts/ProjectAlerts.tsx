import { Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { CheckboxGroupInput, SelectInput } from 'react-admin';
import { ALERT_EVENT_LABELS, DELIVERY_LABELS } from '@contract/alerts';
import { t } from '@contract/i18n';
import { dataProvider } from '../../dataProvider';
import { choicesOf } from '../../ui/format';
import { InputRow, REQUIRED } from '../../ui/forms/inputs';
import { SettingsForm } from '../../ui/forms/SettingsForm';
import { WithReply } from '../../ui/settings';

const FROM_SEVERITY = choicesOf({
  critical: t('Critical only'),
  high: t('High and above'),
  medium: t('Medium and above'),
  low: t('Low and above'),
  info: t('Every severity'),
});

export function ProjectAlerts({ projectId }: { projectId: string }): ReactElement {
  return (
    <WithReply read="GET /projects/:id/alerts" id={projectId}>
      {({ alerts }) => (
        <SettingsForm
          title={t('Your alerts in this project')}
          initial={alerts}
          save={dataProvider.submitTo('POST /projects/:id/alerts', { id: projectId })}
        >
          <Typography color="textSecondary" sx={{ pb: 1.5 }}>
            {t(
              'Mentions and what is assigned to you always reach you at once, and a customer always hears of a critical finding. An email holds a link, never a finding’s details.',
            )}
          </Typography>
          <CheckboxGroupInput
            source="events"
            label={t('Tell me when')}
            choices={choicesOf(ALERT_EVENT_LABELS)}
            row={false}
          />
          <InputRow>
            <SelectInput
              source="minSeverity"
              label={t('For findings of')}
              choices={FROM_SEVERITY}
              validate={REQUIRED}
            />
            <SelectInput source="delivery" label={t('How')} choices={choicesOf(DELIVERY_LABELS)} validate={REQUIRED} />
          </InputRow>
        </SettingsForm>
      )}
    </WithReply>
  );
}
