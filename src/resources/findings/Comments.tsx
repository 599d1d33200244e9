import { Box, Button, Menu, MenuItem, Stack, Typography } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { useFormContext } from 'react-hook-form';
import { formatInstant } from '@contract/dates';
import { t } from '@contract/i18n';
import type { Finding } from '@contract/schemas/findings';
import type { FindingComment } from '@contract/schemas/remediation';
import { dataProvider } from '../../dataProvider';
import { useAll, useDeleteRecord } from '../../dataProvider/hooks';
import { useSession } from '../../state/session';
import { FormDialog } from '../../ui/forms/FormDialog';
import { Text } from '../../ui/forms/inputs';
import { ServerForm } from '../../ui/forms/ServerForm';
import { SubmitButton } from '../../ui/forms/SubmitButton';
import { QUIET } from '../../ui/Rows';
import { Section } from '../../ui/Section';
import { usePeople } from './FindingActions';

interface ThreadProps {
  finding: Finding;
  internal: boolean;
}

function Mention({ finding, internal }: ThreadProps): ReactElement {
  const { getValues, setValue } = useFormContext<{ text: string }>();
  const [anchor, setAnchor] = useState<HTMLElement>();
  const people = usePeople(finding.id)?.filter(({ accountType }) => !internal || accountType === 'staff');
  function add(name: string): void {
    setValue('text', `${getValues('text').replace(/@$/, '').trimEnd()} @${name} `.trimStart(), { shouldDirty: true });
    setAnchor(undefined);
  }
  return (
    <>
      <Button aria-haspopup="menu" onClick={({ currentTarget }) => setAnchor(currentTarget)}>
        {t('@ Mention')}
      </Button>
      <Menu open={anchor !== undefined} anchorEl={anchor} onClose={() => setAnchor(undefined)}>
        {people?.map(({ id, name }) => (
          <MenuItem key={id} onClick={() => add(name)}>
            {name}
          </MenuItem>
        ))}
      </Menu>
    </>
  );
}

function Comment({ comment: { id, author, createdAt, text, can } }: { comment: FindingComment }): ReactElement {
  const remove = useDeleteRecord('comments');
  return (
    <Box component="article" sx={{ pb: 2, borderBottom: 1, borderColor: 'divider' }}>
      <Box sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', columnGap: 1, minHeight: 32 }}>
        <strong>{author.name}</strong>
        <Typography variant="caption" color="textSecondary" sx={{ mr: 'auto' }}>
          {formatInstant(createdAt)}
        </Typography>
        {can.includes('delete') && (
          <FormDialog
            label={t('Delete')}
            isFinal
            button={QUIET}
            title={t('Delete this comment?')}
            isDestructive
            submit={() => remove(id)}
          />
        )}
      </Box>
      <Typography sx={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}>{text}</Typography>
    </Box>
  );
}

/** Each thread has a form of its own, so that nothing internal is posted to the customer by a slip. */
function Thread({ finding, internal }: ThreadProps): ReactElement {
  const path = `findings/${finding.id}/comments`;
  const { data = [] } = useAll(`findings/${finding.id}/comments`, { internal: String(internal) });
  const [sent, setSent] = useState(0);
  return (
    <Section title={internal ? t('Internal comments, never shown to the customer') : t('Comments')}>
      <Stack spacing={2}>
        {data.map((comment) => (
          <Comment key={comment.id} comment={comment} />
        ))}
        <ServerForm<{ text: string }>
          key={sent}
          initial={{ text: '' }}
          draft={`${path}/${internal ? 'internal' : 'shared'}`}
          submit={({ text }) =>
            dataProvider.call('POST /findings/:id/comments', { id: finding.id, body: { text, internal } })
          }
          onDone={() => setSent(sent + 1)}
        >
          {(problem) => (
            <>
              <Text
                source="text"
                label={internal ? t('Write to the team') : t('Write a comment')}
                multiline
                minRows={2}
                helperText={false}
              />
              {problem}
              <Stack direction="row" sx={{ justifyContent: 'space-between', mt: 1 }}>
                <Mention finding={finding} internal={internal} />
                <SubmitButton label={internal ? t('Post internally') : t('Post comment')} />
              </Stack>
            </>
          )}
        </ServerForm>
      </Stack>
    </Section>
  );
}

export function Comments({ finding }: { finding: Finding }): ReactElement {
  const isStaff = useSession().user.accountType === 'staff';
  return (
    <>
      {finding.publishedAt && <Thread finding={finding} internal={false} />}
      {isStaff && <Thread finding={finding} internal />}
    </>
  );
}
