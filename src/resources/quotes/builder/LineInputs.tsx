import { Alert, Button, Stack, Typography } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { BooleanInput, NumberInput, SelectInput } from 'react-admin';
import { useWatch } from 'react-hook-form';
import { t } from '@contract/i18n';
import { formatMoney } from '@contract/money';
import { answerProblem } from '@contract/pricing';
import type { Answer, Question } from '@contract/schemas/catalog';
import type { Reference } from '@contract/schemas/common';
import type { LineInput } from '@contract/schemas/quotes';
import { useActsAs } from '../../../state/session';
import { InputRow, REQUIRED, Text } from '../../../ui/forms/inputs';
import { MoneyInput } from '../../../ui/forms/MoneyInput';
import { Section } from '../../../ui/Section';
import { questionsOf, type Catalog } from './values';

export interface LineProps {
  index: number;
  /** As it was when it entered the form. */
  line: LineInput;
  catalog: Catalog;
  currency: string;
  isResold: boolean;
  /** The existing projects that a line may be for. */
  projects: Reference[];
}

function AnswerInput({ question, source }: { question: Question; source: string }): ReactElement {
  const props = {
    source,
    label: question.text,
    helperText: question.help || undefined,
    isRequired: question.required,
    validate: (answer: Answer | null) => answerProblem(question, answer),
  };
  switch (question.type) {
    case 'number':
      return <NumberInput {...props} min={0} step={1} />;
    case 'boolean':
      return <BooleanInput {...props} isRequired={false} />;
    case 'choice':
      return <SelectInput {...props} choices={question.choices} optionValue="value" optionText="label" />;
    case 'text':
      return <Text {...props} multiline />;
  }
}

function OverrideInputs({ index, line, currency }: LineProps): ReactElement | null {
  const isStaff = useActsAs()('sales');
  const [isOpen, setIsOpen] = useState(typeof (line.override?.days ?? line.override?.listPrice) === 'number');
  const source = `lines.${index}.override`;
  if (!isStaff) {
    return line.override ? (
      <Alert severity="info">
        {t('The testing firm set this line’s days or price, for this scope: {reason}', {
          reason: line.override.reason,
        })}
      </Alert>
    ) : null;
  }
  if (!isOpen) {
    return (
      <Button size="small" onClick={() => setIsOpen(true)} sx={{ alignSelf: 'flex-start' }}>
        {t('Override days or price')}
      </Button>
    );
  }
  return (
    <>
      <InputRow>
        <NumberInput
          source={`${source}.days`}
          label={t('Days for each assessment')}
          min={0.5}
          step={0.5}
          helperText={t('Empty follows the answers')}
        />
        <MoneyInput
          source={`${source}.listPrice`}
          label={t('List price of the line')}
          currency={currency}
          helperText={t('No discount comes off it')}
        />
      </InputRow>
      <Text
        source={`${source}.reason`}
        label={t('Reason for the override')}
        helperText={t('The partner can read it. The customer cannot.')}
      />
    </>
  );
}

function ServiceInputs(props: LineProps): ReactElement {
  const { index, line, catalog, currency, isResold, projects } = props;
  const isStaff = useActsAs()('sales');
  const planId: unknown = useWatch({ name: 'planId' });
  const usual = catalog.plans.find(({ id }) => id === planId)?.assessmentsPerTerm ?? 1;
  return (
    <>
      {questionsOf(catalog, line.serviceId).map((question) => (
        <AnswerInput key={question.id} question={question} source={`lines.${index}.answers.${question.id}`} />
      ))}
      <InputRow>
        <NumberInput
          source={`lines.${index}.assessmentsPerTerm`}
          label={t('Assessments in the term')}
          min={1}
          step={1}
          helperText={t('Empty follows the plan: {usual}', { usual })}
        />
        {isResold && (
          <MoneyInput
            source={`lines.${index}.resalePrice`}
            label={t('Resale price')}
            currency={currency}
            helperText={t('Empty follows the default markup')}
          />
        )}
        {isStaff && Boolean(line.discount) && (
          <NumberInput source={`lines.${index}.discount`} label={t('Last term’s discount (%)')} min={0} max={100} />
        )}
      </InputRow>
      {projects.length > 0 && (
        <SelectInput
          source={`lines.${index}.projectId`}
          label={t('Project')}
          choices={projects}
          helperText={t('Empty starts a new project')}
        />
      )}
      <OverrideInputs {...props} />
    </>
  );
}

function FreeTextInputs({ index, line, currency, isResold }: LineProps): ReactElement {
  const isStaff = useActsAs()('sales');
  const isVendorsOwn = !isStaff && !line.price;
  const otherwise = isStaff
    ? t('Empty passes the price on')
    : t('Empty passes on the firm’s {price}', { price: formatMoney(line.price ?? 0, currency) });
  return (
    <>
      <Text source={`lines.${index}.name`} label={t('What it is for')} validate={REQUIRED} />
      <InputRow>
        {isStaff && (
          <MoneyInput source={`lines.${index}.price`} label={t('Fixed price')} currency={currency} isRequired />
        )}
        {isResold && (
          <MoneyInput
            source={`lines.${index}.resalePrice`}
            label={isVendorsOwn ? t('Fixed price') : t('Resale price')}
            currency={currency}
            isRequired={isVendorsOwn}
            helperText={isVendorsOwn ? t('Your own charge. The testing firm takes no share.') : otherwise}
          />
        )}
      </InputRow>
      <BooleanInput source={`lines.${index}.recurs`} label={t('Charge it again in each renewal')} helperText={false} />
    </>
  );
}

export function LineInputs({ onRemove, ...props }: LineProps & { onRemove: () => void }): ReactElement {
  const service = props.catalog.services.find(({ id }) => id === props.line.serviceId);
  return (
    <Section
      title={service?.name ?? t('Free-text line')}
      actions={
        <Button size="small" onClick={onRemove}>
          {t('Remove')}
        </Button>
      }
    >
      <Stack spacing={2}>
        {service?.description && (
          <Typography color="textSecondary" sx={{ pb: 1 }}>
            {service.description}
          </Typography>
        )}
        {service ? <ServiceInputs {...props} /> : <FreeTextInputs {...props} />}
      </Stack>
    </Section>
  );
}
