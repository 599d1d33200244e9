import { Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { BooleanInput, NumberInput, SelectInput } from 'react-admin';
import { t } from '@contract/i18n';
import { LANGUAGE_NAMES } from '@contract/languages';
import { valueLabel } from '@contract/words/values';
import { HolidayRegionInput } from '../../../shared/HolidayRegionInput';
import { choicesOf } from '../../../ui/format';
import { InputRow, REQUIRED, Text } from '../../../ui/forms/inputs';
import { FirmSettingsForm } from './FirmSettingsForm';

export default function Rules(): ReactElement {
  return (
    <>
      <FirmSettingsForm title={t('Deadlines')}>
        <Typography color="textSecondary" sx={{ pb: 1.5 }}>
          {t(
            'Unless it has its own, the days that a customer has to fix a finding, from its publication. Informational findings have no deadline.',
          )}
        </Typography>
        <InputRow>
          {['critical', 'high', 'medium', 'low'].map((severity) => (
            <NumberInput
              key={severity}
              source={`fixDeadlineDays.${severity}`}
              label={valueLabel(severity)}
              min={1}
              validate={REQUIRED}
            />
          ))}
        </InputRow>
        <InputRow>
          <NumberInput source="retestDays" label={t('Days until a retest is due')} min={1} validate={REQUIRED} />
          <NumberInput
            source="riskAcceptanceDays"
            label={t('Days that a risk stays accepted')}
            min={1}
            validate={REQUIRED}
          />
        </InputRow>
      </FirmSettingsForm>
      <FirmSettingsForm title={t('Reports')}>
        <BooleanInput
          source="twoPersonRule"
          label={t('Two-person rule')}
          helperText={t('Nobody approves a report that they submitted. Switch it off only in a firm of one.')}
        />
      </FirmSettingsForm>
      <FirmSettingsForm title={t('Language')}>
        <SelectInput
          source="language"
          label={t('The firm’s language')}
          choices={choicesOf(LANGUAGE_NAMES)}
          validate={REQUIRED}
          helperText={t('You write your templates, services and terms in it, and new customers start with it.')}
        />
      </FirmSettingsForm>
      <FirmSettingsForm title={t('Quotes')}>
        <Text
          source="quoteSender"
          label={t('Your legal name and address')}
          helperText={t('Shown on quotes to direct customers. A partner’s quotes show the partner’s.')}
        />
      </FirmSettingsForm>
      <FirmSettingsForm title={t('Working time')}>
        <InputRow>
          <NumberInput
            source="hoursPerDay"
            label={t('Hours in a day')}
            min={1}
            max={24}
            step={0.25}
            validate={REQUIRED}
            helperText={t('Hours entered earlier keep their days.')}
          />
          <HolidayRegionInput
            source="holidayRegion"
            helperText={t('For each engineer without a country of their own.')}
          />
        </InputRow>
      </FirmSettingsForm>
      <FirmSettingsForm title={t('Accounting')}>
        <Typography color="textSecondary" sx={{ pb: 1.5 }}>
          {t('For the files that Xero and QuickBooks import. Spell each code as your books do.')}
        </Typography>
        <InputRow>
          <NumberInput source="accounting.paymentDays" label={t('Days to pay')} min={0} validate={REQUIRED} />
          <SelectInput
            source="accounting.dateOrder"
            label={t('Dates::format')}
            choices={choicesOf({ 'month-first': t('Month/day/year'), 'day-first': t('Day/month/year') })}
            validate={REQUIRED}
          />
          <Text source="accounting.accountCode" label={t('Sales account')} />
        </InputRow>
        <InputRow>
          <Text source="accounting.taxedType" label={t('Tax code, with tax')} />
          <Text source="accounting.untaxedType" label={t('Tax code, without tax')} />
        </InputRow>
      </FirmSettingsForm>
      <FirmSettingsForm title={t('Chat')}>
        <NumberInput
          source="chatWaitMinutes"
          label={t('Minutes to wait')}
          min={1}
          max={60}
          validate={REQUIRED}
          helperText={t('How long a chat waits for someone to accept it.')}
        />
      </FirmSettingsForm>
      <FirmSettingsForm title={t('Retention')}>
        <NumberInput
          source="archivedRetentionMonths"
          label={t('Months to keep an archived customer')}
          min={1}
          max={240}
          helperText={t('It is then deleted, and erased with its files 30 days later. Leave this empty to keep all.')}
        />
      </FirmSettingsForm>
      <FirmSettingsForm title={t('Accounts')}>
        <BooleanInput
          source="selfSignUp"
          label={t('Let companies sign up')}
          helperText={t('The sign-in page then offers an account. Each new company becomes a direct prospect.')}
        />
        <BooleanInput
          source="breachCheck"
          label={t('Refuse breached passwords')}
          helperText={t(
            'The server sends the first five characters of a new password’s SHA-1 hash to the service below.',
          )}
          sx={{ pb: 1.5 }}
        />
        <Text source="breachRangeUrl" label={t('Range service')} validate={REQUIRED} />
      </FirmSettingsForm>
    </>
  );
}
