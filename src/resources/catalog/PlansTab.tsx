import type { ReactElement } from 'react';
import { BooleanInput, NumberInput } from 'react-admin';
import { t } from '@contract/i18n';
import type { Plan } from '@contract/schemas/catalog';
import { dataProvider } from '../../dataProvider';
import { messageOf } from '../../dataProvider/failure';
import { useAll, useCreateRecord } from '../../dataProvider/hooks';
import { EmptyState } from '../../ui/EmptyState';
import { FormDialog, SMALL } from '../../ui/forms/FormDialog';
import { InputRow, REQUIRED, Text } from '../../ui/forms/inputs';
import { useSave } from '../../ui/forms/useSave';
import { Identity } from '../../ui/Identity';
import { HistoryButton } from '../../ui/history/offer';
import { SortableList } from '../../ui/lists/SortableList';
import { QUIET } from '../../ui/MoreActions';
import { Section } from '../../ui/Section';
import { RowsSkeleton } from '../../ui/Skeletons';
import { StatusChip } from '../../ui/StatusChip';

function PlanInputs(): ReactElement {
  return (
    <>
      <Text source="name" label={t('Name')} validate={REQUIRED} autoFocus />
      <InputRow>
        <NumberInput source="termMonths" label={t('Term in months')} validate={REQUIRED} min={1} />
        <NumberInput
          source="assessmentsPerTerm"
          label={t('Assessments')}
          validate={REQUIRED}
          min={1}
          helperText={t('In a term, by default')}
        />
        <NumberInput source="discount" label={t('Discount (%)')} validate={REQUIRED} min={0} />
      </InputRow>
      <BooleanInput source="active" label={t('On sale')} />
    </>
  );
}

function EditPlan({ plan }: { plan: Plan }): ReactElement {
  return (
    <FormDialog<Plan>
      label={t('Edit')}
      button={QUIET}
      title={t('Edit {plan}', { plan: plan.name })}
      text={t('Quotes that were sent keep the terms that they have.')}
      submitLabel={t('Save')}
      initial={plan}
      submit={useSave('plans')}
      done={t('Plan saved.')}
    >
      <PlanInputs />
    </FormDialog>
  );
}

export default function PlansTab(): ReactElement {
  const { data: plans, error } = useAll('plans');
  const create = useCreateRecord('plans');
  if (error && !plans) return <EmptyState title={t('The plans could not be loaded')} text={messageOf(error)} />;
  if (!plans) return <RowsSkeleton />;
  return (
    <Section
      title={t('Plans')}
      flush
      actions={
        <FormDialog
          label={t('New plan')}
          button={SMALL}
          submitLabel={t('Create plan')}
          initial={{ termMonths: 12, assessmentsPerTerm: 1, discount: 0, active: true }}
          submit={(values) => create(values)}
          done={t('Plan created.')}
        >
          <PlanInputs />
        </FormDialog>
      }
    >
      <SortableList
        items={plans}
        nameOf={({ name }) => name}
        save={(items) => dataProvider.call('POST /plans/order', { body: { items } })}
      >
        {(plan) => (
          <>
            <Identity
              name={plan.name}
              details={[
                t(
                  '{assessmentsPerTerm, plural, one {# assessment} other {# assessments}} in {termMonths, plural, one {# month} other {# months}}',
                  { assessmentsPerTerm: plan.assessmentsPerTerm, termMonths: plan.termMonths },
                ),
                plan.discount > 0 && t('{discount, number}% off', { discount: plan.discount }),
              ]}
            />
            {!plan.active && <StatusChip label={t('Not on sale')} />}
            <HistoryButton resource="plans" id={plan.id} />
            <EditPlan plan={plan} />
          </>
        )}
      </SortableList>
    </Section>
  );
}
