import MoreIcon from '@mui/icons-material/MoreHorizOutlined';
import { IconButton, Popover, Stack, type ButtonProps } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { SelectInput } from 'react-admin';
import type { BodyOf } from '@contract/api';
import type { ChatMessage } from '@contract/chat';
import { t } from '@contract/i18n';
import { TEAM } from '@contract/roles';
import { useAll, useCreateRecord } from '../../dataProvider/hooks';
import { useActsAs, useSession } from '../../state/session';
import { choicesOf } from '../../ui/format';
import { FormDialog } from '../../ui/forms/FormDialog';
import { REQUIRED, Text } from '../../ui/forms/inputs';
import { ask } from '../connection';
import { useStaffSocket } from './hooks';

const ITEM: ButtonProps = {
  variant: 'text',
  color: 'inherit',
  fullWidth: true,
  sx: { justifyContent: 'flex-start', fontWeight: 400 },
};

type Item = BodyOf<'POST /assessments/:id/actionitems'> & { assessmentId: string };

function ToActionItem({
  message,
  projectId,
  onDone,
}: {
  message: ChatMessage;
  projectId: string;
  onDone: () => void;
}): ReactElement {
  const { data = [] } = useAll('assessments', { projectId, maxStage: 'delivered' });
  const create = useCreateRecord('actionitems');
  const current = data.findLast(({ stage }) => stage !== 'unscheduled') ?? data[0];
  const initial: Partial<Item> = {
    assessmentId: current?.id,
    side: 'firm',
    title: message.message.split('\n')[0]?.slice(0, 200),
    details: t('{user} wrote in the chat:\n\n{message}', {
      user: message.user,
      message: message.message.replace(/^/gm, '    '),
    }),
  };
  return (
    <FormDialog<Item>
      label={t('Make an action item')}
      button={ITEM}
      initial={initial}
      submit={({ assessmentId, ...item }: Item) => create(item, `assessments/${assessmentId}`).then(onDone)}
      done={t('Action item added.')}
    >
      <Text source="title" label={t('What is to be done')} validate={REQUIRED} />
      <SelectInput
        source="side"
        label={t('By whom')}
        choices={choicesOf({ firm: t('Our team'), customer: t('The customer') })}
        validate={REQUIRED}
      />
      <SelectInput source="assessmentId" label={t('Assessment')} choices={data} optionText="name" validate={REQUIRED} />
    </FormDialog>
  );
}

/** What staff can do with one message. Only in a chat that is still open can it be changed. */
export function MessageActions({
  message,
  projectId,
  isLive,
}: {
  message: ChatMessage;
  projectId: string | null;
  isLive: boolean;
}): ReactElement | null {
  const socket = useStaffSocket();
  const [anchor, setAnchor] = useState<HTMLElement | null>(null);
  const canChange = useSession().user.id === message.userId && isLive;
  const canAssign = useActsAs()(...TEAM) && projectId !== null;
  const { chatId, timestamp } = message;
  const close = (): void => setAnchor(null);
  if (!canChange && !canAssign) return null;
  return (
    <>
      <IconButton
        size="small"
        color="inherit"
        aria-label={t('Actions for “{message}”', { message: message.message.slice(0, 40) })}
        aria-haspopup="true"
        onClick={({ currentTarget }) => setAnchor(currentTarget)}
        sx={{ mr: -1 }}
      >
        <MoreIcon sx={{ fontSize: 18 }} />
      </IconButton>
      <Popover
        open={anchor !== null}
        anchorEl={anchor}
        onClose={close}
        anchorOrigin={{ vertical: 'bottom', horizontal: 'left' }}
      >
        <Stack sx={{ p: 0.5 }}>
          {canChange && (
            <>
              <FormDialog<{ message: string }>
                label={t('Edit')}
                button={ITEM}
                title={t('Edit your message')}
                submitLabel={t('Save')}
                initial={{ message: message.message }}
                submit={(edit) => ask(socket, 'edit', { ...edit, chatId, timestamp }).then(close)}
              >
                <Text source="message" label={t('Message')} multiline autoFocus validate={REQUIRED} />
              </FormDialog>
              <FormDialog
                label={t('Delete')}
                isFinal
                button={ITEM}
                title={t('Delete your message?')}
                text={t('It goes from the chat and from the transcript.')}
                isDestructive
                submit={() => ask(socket, 'remove', { chatId, timestamp })}
              />
            </>
          )}
          {canAssign && <ToActionItem message={message} projectId={projectId} onDone={close} />}
        </Stack>
      </Popover>
    </>
  );
}
