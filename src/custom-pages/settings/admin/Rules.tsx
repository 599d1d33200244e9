import { Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { BooleanInput, NumberInput, SelectInput } from 'react-admin';
import { capitalize } from '@contract/text';
import { HolidayRegionInput } from '../../../shared/HolidayRegionInput';
import { choicesOf } from '../../../ui/format';
import { InputRow, REQUIRED, Text } from '../../../ui/forms/inputs';
import { FirmSettingsForm } from './FirmSettingsForm';

export default function Rules(): ReactElement {
  return (
    <>
      <FirmSettingsForm title="Deadlines">
        <Typography color="textSecondary" sx={{ pb: 1.5 }}>
          Unless it has its own, the days that a customer has to fix a finding, from its publication. Informational
          findings have no deadline.
        </Typography>
        <InputRow>
          {['critical', 'high', 'medium', 'low'].map((severity) => (
            <NumberInput
              key={severity}
              source={`fixDeadlineDays.${severity}`}
              label={capitalize(severity)}
              min={1}
              validate={REQUIRED}
            />
          ))}
        </InputRow>
        <InputRow>
          <NumberInput source="retestDays" label="Days until a retest is due" min={1} validate={REQUIRED} />
          <NumberInput
            source="riskAcceptanceDays"
            label="Days that a risk stays accepted"
            min={1}
            validate={REQUIRED}
          />
        </InputRow>
      </FirmSettingsForm>
      <FirmSettingsForm title="Reports">
        <BooleanInput
          source="twoPersonRule"
          label="Two-person rule"
          helperText="Nobody approves a report that they submitted. Switch it off only in a firm of one."
        />
      </FirmSettingsForm>
      <FirmSettingsForm title="Quotes">
        <Text
          source="quoteSender"
          label="Your legal name and address"
          helperText="Shown on quotes to direct customers. A partner’s quotes show the partner’s."
        />
      </FirmSettingsForm>
      <FirmSettingsForm title="Working time">
        <InputRow>
          <NumberInput
            source="hoursPerDay"
            label="Hours in a day"
            min={1}
            max={24}
            step={0.25}
            validate={REQUIRED}
            helperText="Hours entered earlier keep their days."
          />
          <HolidayRegionInput source="holidayRegion" helperText="For each engineer without a country of their own." />
        </InputRow>
      </FirmSettingsForm>
      <FirmSettingsForm title="Accounting">
        <Typography color="textSecondary" sx={{ pb: 1.5 }}>
          For the files that Xero and QuickBooks import. Spell each code as your books do.
        </Typography>
        <InputRow>
          <NumberInput source="accounting.paymentDays" label="Days to pay" min={0} validate={REQUIRED} />
          <SelectInput
            source="accounting.dateOrder"
            label="Dates"
            choices={choicesOf({ 'month-first': 'Month/day/year', 'day-first': 'Day/month/year' })}
            validate={REQUIRED}
          />
          <Text source="accounting.accountCode" label="Sales account" />
        </InputRow>
        <InputRow>
          <Text source="accounting.taxedType" label="Tax code, with tax" />
          <Text source="accounting.untaxedType" label="Tax code, without tax" />
        </InputRow>
      </FirmSettingsForm>
      <FirmSettingsForm title="Chat">
        <NumberInput
          source="chatWaitMinutes"
          label="Minutes to wait"
          min={1}
          max={60}
          validate={REQUIRED}
          helperText="How long a chat waits for someone to accept it."
        />
      </FirmSettingsForm>
      <FirmSettingsForm title="Retention">
        <NumberInput
          source="archivedRetentionMonths"
          label="Months to keep an archived customer"
          min={1}
          max={240}
          helperText="It is then deleted, and erased with its files 30 days later. Leave this empty to keep all."
        />
      </FirmSettingsForm>
      <FirmSettingsForm title="Accounts">
        <BooleanInput
          source="selfSignUp"
          label="Let companies sign up"
          helperText="The sign-in page then offers an account. Each new company becomes a direct prospect."
        />
        <BooleanInput
          source="breachCheck"
          label="Refuse breached passwords"
          helperText="The server sends the first five characters of a new password’s SHA-1 hash to the service below."
          sx={{ pb: 1.5 }}
        />
        <Text source="breachRangeUrl" label="Range service" validate={REQUIRED} />
      </FirmSettingsForm>
    </>
  );
}
