import RepliesIcon from '@mui/icons-material/QuickreplyOutlined';
import { IconButton, Menu, MenuItem } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { ArrayInput, SimpleFormIterator } from 'react-admin';
import { t } from '@contract/i18n';
import type { ChatPreferences } from '@contract/schemas/chat';
import { dataProvider } from '../../dataProvider';
import { FormDialog } from '../../ui/forms/FormDialog';
import { REQUIRED, Text } from '../../ui/forms/inputs';
import { usePreferences } from './hooks';

export function EditSavedReplies({ preferences: { savedReplies } }: { preferences: ChatPreferences }): ReactElement {
  return (
    <FormDialog
      label={t('Saved replies')}
      text={t('Texts that you send often. Only you see this list.')}
      submitLabel={t('Save')}
      initial={{ savedReplies }}
      submit={dataProvider.submitTo('POST /chatpreferences')}
      draft="saved-replies"
      done={t('Replies saved.')}
    >
      <ArrayInput source="savedReplies" label={false} resource="chats">
        <SimpleFormIterator
          disableClear
          fullWidth
          sx={{
            '& .RaSimpleFormIterator-action': { visibility: 'visible' },
            '& .RaSimpleFormIterator-line': { display: 'flex' },
          }}
        >
          <Text source="name" label={t('Name')} validate={REQUIRED} />
          <Text source="text" label={t('Text')} multiline validate={REQUIRED} />
        </SimpleFormIterator>
      </ArrayInput>
    </FormDialog>
  );
}

export function InsertSavedReply({ insert }: { insert: (text: string) => void }): ReactElement | null {
  const [anchor, setAnchor] = useState<HTMLElement | null>(null);
  const replies = usePreferences().preferences?.savedReplies ?? [];
  if (replies.length === 0) return null;
  return (
    <>
      <IconButton
        aria-label={t('Insert a saved reply')}
        aria-haspopup="menu"
        onClick={({ currentTarget }) => setAnchor(currentTarget)}
      >
        <RepliesIcon />
      </IconButton>
      <Menu anchorEl={anchor} open={anchor !== null} onClose={() => setAnchor(null)} onClick={() => setAnchor(null)}>
        {replies.map(({ name, text }, index) => (
          <MenuItem key={index} onClick={() => insert(text)}>
            {name}
          </MenuItem>
        ))}
      </Menu>
    </>
  );
}
