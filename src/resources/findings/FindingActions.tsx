import type { ButtonProps } from '@mui/material';
import type { ReactElement } from 'react';
import { SelectInput } from 'react-admin';
import { t } from '@contract/i18n';
import type { Finding } from '@contract/schemas/findings';
import type { Participant } from '@contract/schemas/remediation';
import { dataProvider } from '../../dataProvider';
import { useRead } from '../../dataProvider/hooks';
import { useSession } from '../../state/session';
import { FormDialog } from '../../ui/forms/FormDialog';
import { REQUIRED, Text } from '../../ui/forms/inputs';

interface ActionProps {
  /** One finding, or those selected in a list. */
  ids: string[];
  button?: ButtonProps;
  onDone?: () => void;
}

function sender(
  action: 'assign' | 'request-retest' | 'accept',
  { ids, onDone }: ActionProps,
): (values: object) => Promise<void> {
  return async (values) => {
    await (ids.length === 1
      ? dataProvider.call(`POST /findings/:id/${action}`, { id: ids[0] as string, body: values })
      : dataProvider.call(`POST /bulk/findings/${action}`, { body: { ...values, ids } }));
    onDone?.();
  };
}

export const usePeople = (findingId: string | undefined): Participant[] | undefined =>
  useRead('GET /findings/:id/people', { id: findingId ?? '', enabled: findingId !== undefined }).data?.people;

/** Offers those who can see the finding and work at this kind of company, or at any. */
function AssigneeInput({ findingId, only }: { findingId?: string; only?: Participant['accountType'] }): ReactElement {
  const people = usePeople(findingId);
  const choices = people?.filter(({ accountType }) => !only || accountType === only);
  return (
    <SelectInput
      source="assigneeId"
      label={t('Assignee')}
      choices={choices ?? []}
      isPending={!people}
      emptyText={t('Nobody')}
      helperText={only === 'customer' && t('To list someone else, an admin gives them this project under Users.')}
    />
  );
}

export function Assign({
  assigneeId = null,
  ...props
}: ActionProps & Partial<Pick<Finding, 'assigneeId'>>): ReactElement {
  const isCustomer = useSession().user.accountType === 'customer';
  return (
    <FormDialog
      label={t('Assign')}
      button={props.button}
      title={t('Who will fix this?')}
      text={t('They are told at once, and reminded of the deadline.')}
      initial={{ assigneeId }}
      submit={sender('assign', props)}
      done={t('Assignee saved.')}
    >
      <AssigneeInput findingId={props.ids[0]} only={isCustomer ? 'customer' : undefined} />
    </FormDialog>
  );
}

export function RequestRetest(props: ActionProps): ReactElement {
  return (
    <FormDialog
      label={t('Request a retest')}
      button={props.button}
      text={t('This authorizes the testers to try the finding’s locations again.')}
      initial={{ note: '', credentials: '' }}
      submit={sender('request-retest', props)}
      done={t('Retest requested.')}
    >
      <Text source="note" label={t('What was changed')} multiline minRows={3} />
      <Text
        source="credentials"
        label={t('Fresh credentials, if needed')}
        multiline
        autoComplete="off"
        spellCheck={false}
        helperText={t('Only the project’s engineers can read them. They are erased with the result.')}
      />
    </FormDialog>
  );
}

export function AcceptRisk(props: ActionProps): ReactElement {
  return (
    <FormDialog
      label={t('Accept the risk')}
      button={props.button}
      text={t('An acceptance runs out, and the finding then reopens. Its page will show the day.')}
      draft={props.ids.length === 1 ? `accept-${props.ids[0]}` : undefined}
      submit={sender('accept', props)}
      done={t('Risk accepted.')}
    >
      <Text source="reason" label={t('Reason')} multiline minRows={3} validate={REQUIRED} />
    </FormDialog>
  );
}

export function MarkWrong(props: ActionProps): ReactElement {
  return (
    <FormDialog
      label={t('Mark as false positive')}
      button={props.button}
      text={t(
        'It stops counting as open, and a waiting retest is canceled. If it is published, the customer sees your reason.',
      )}
      submit={dataProvider.submitTo('POST /findings/:id/false-positive', { id: props.ids[0] as string })}
      done={t('Marked as a false positive.')}
    >
      <Text source="reason" label={t('Reason')} multiline minRows={3} validate={REQUIRED} />
    </FormDialog>
  );
}
