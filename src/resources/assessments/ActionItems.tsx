import { Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { BooleanInput, DateInput, SelectInput } from 'react-admin';
import { useWatch } from 'react-hook-form';
import type { BodyOf } from '@contract/api';
import { formatDate } from '@contract/dates';
import { t } from '@contract/i18n';
import type { ActionItem } from '@contract/schemas/action-items';
import type { Assessment } from '@contract/schemas/assessments';
import { dataProvider } from '../../dataProvider';
import { useAll, useCreateRecord, useDeleteRecord, useRead } from '../../dataProvider/hooks';
import { useSession } from '../../state/session';
import { ActionButton } from '../../ui/ActionButton';
import { dayOf } from '../../ui/format';
import { FormDialog, SMALL } from '../../ui/forms/FormDialog';
import { InputRow, REQUIRED, Text } from '../../ui/forms/inputs';
import { useSave } from '../../ui/forms/useSave';
import { Identity } from '../../ui/Identity';
import { QUIET, Row, Rows } from '../../ui/Rows';
import { Section } from '../../ui/Section';
import { StatusChip } from '../../ui/StatusChip';

/** `who` is a person's id, or a whole side. */
type ItemValues = Pick<ActionItem, 'title' | 'details' | 'dueOn' | 'shared' | 'version'> & { who: string };

function bodyOf({ who, ...values }: ItemValues): BodyOf<'POST /assessments/:id/actionitems'> {
  return who === 'firm' || who === 'customer' ? { ...values, side: who, ownerId: null } : { ...values, ownerId: who };
}

function ItemInputs({ assessment: { id, customer } }: { assessment: Assessment }): ReactElement {
  const isStaff = useSession().user.accountType === 'staff';
  const people = useRead('GET /assessments/:id/participants', { id }).data?.participants ?? [];
  const choices = [
    { id: 'customer', name: t('Anyone at {customer}', { customer: customer.name }), side: 'customer' },
    ...people.filter(({ side }) => side === 'customer'),
    { id: 'firm', name: t('The testing team'), side: 'firm' },
    ...people.filter(({ side }) => side === 'firm'),
  ];
  const who = useWatch({ name: 'who' }) as string;
  return (
    <>
      <Text source="title" label={t('What must be done')} autoFocus validate={REQUIRED} />
      <InputRow>
        <SelectInput
          source="who"
          label={t('Owner')}
          choices={choices}
          optionText="name"
          validate={REQUIRED}
          sx={{ mt: 0 }}
        />
        <DateInput source="dueOn" label={t('Due')} helperText={t('A reminder is mailed the day before.')} />
      </InputRow>
      <Text source="details" label={t('Details')} multiline minRows={2} />
      {isStaff && choices.find((choice) => choice.id === who)?.side === 'firm' && (
        <BooleanInput source="shared" label={t('Show it to the customer')} />
      )}
    </>
  );
}

function Item({ item, assessment }: { item: ActionItem; assessment: Assessment }): ReactElement {
  const { id, can, title, details, dueOn, shared, version, side, owner, completedBy, completedAt } = item;
  const save = useSave<ActionItem>(`assessments/${assessment.id}/actionitems`);
  const remove = useDeleteRecord(`assessments/${assessment.id}/actionitems`);
  const move = (name: 'complete' | 'reopen') => () =>
    dataProvider.call(`POST /assessments/:id/actionitems/:itemId/${name}`, { id: assessment.id, itemId: id });
  const facts = completedAt
    ? [t('Completed by {completedBy}', { completedBy: completedBy?.name ?? t('the portal') }), dayOf(completedAt)]
    : [
        owner?.name ?? (side === 'firm' ? t('The testing team') : item.customer.name),
        dueOn && t('Due {dueOn}', { dueOn: formatDate(dueOn) }),
      ];
  return (
    <Row
      actions={
        <>
          {item.overdue && <StatusChip label={t('Overdue')} tone="error" />}
          {can.includes('delete') && (
            <FormDialog
              label={t('Delete')}
              isFinal
              button={QUIET}
              title={t('Delete “{title}”?', { title })}
              isDestructive
              submit={() => remove(id)}
              done={t('Action item deleted.')}
            />
          )}
          {can.includes('edit') && (
            <FormDialog<ItemValues>
              label={t('Edit')}
              button={QUIET}
              title={t('Edit action item')}
              submitLabel={t('Save')}
              initial={{ title, details, dueOn, shared, version, who: owner?.id ?? side }}
              submit={(values, base) => save(bodyOf(values), { ...item, ...bodyOf(base as ItemValues) })}
              draft={id}
              done={t('Action item saved.')}
            >
              <ItemInputs assessment={assessment} />
            </FormDialog>
          )}
          {can.includes('complete') && (
            <ActionButton
              label={t('Complete')}
              button={SMALL}
              action={move('complete')}
              done={t('Action item completed.')}
            />
          )}
          {can.includes('reopen') && (
            <ActionButton
              label={t('Reopen')}
              button={SMALL}
              action={move('reopen')}
              done={t('Action item reopened.')}
            />
          )}
        </>
      }
    >
      <div>
        <Identity name={title} details={[...facts, !shared && t('Not shown to the customer')]} />
        {details && <Typography sx={{ mt: 0.5, whiteSpace: 'pre-line' }}>{details}</Typography>}
      </div>
    </Row>
  );
}

export function ActionItems({ assessment }: { assessment: Assessment }): ReactElement {
  const who = useSession().user.accountType === 'staff' ? 'customer' : 'firm';
  const create = useCreateRecord('actionitems');
  const open = useAll(`assessments/${assessment.id}/actionitems`, { completed: false });
  const completed =
    useAll(
      `assessments/${assessment.id}/actionitems`,
      { completed: true },
      { sort: { field: 'completedAt', order: 'DESC' } },
    ).data ?? [];
  const rows = (items: ActionItem[]): ReactElement[] =>
    items.map((item) => <Item key={item.id} {...{ item, assessment }} />);
  const add = assessment.stage !== 'cancelled' && (
    <FormDialog<ItemValues>
      label={t('New action item')}
      submitLabel={t('Add')}
      initial={{ who }}
      submit={(values) => create(bodyOf(values), `assessments/${assessment.id}`)}
      draft={`action-item:${assessment.id}`}
      done={t('Action item added.')}
    >
      <ItemInputs assessment={assessment} />
    </FormDialog>
  );
  return (
    <>
      <Section title={t('Open action items')} flush actions={add}>
        <Rows
          list={open}
          empty={{
            title: t('Nothing is waiting'),
            text: t('What one side needs from the other is listed here, with its owner and its day.'),
          }}
        >
          {rows}
        </Rows>
      </Section>
      {completed.length > 0 && (
        <Section title={t('Completed')} flush>
          {rows(completed)}
        </Section>
      )}
    </>
  );
}
