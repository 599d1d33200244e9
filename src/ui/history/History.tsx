import { Box, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { ListBase, Pagination, useListContext, type UseGetListHookValue } from 'react-admin';
import { formatInstant } from '@contract/dates';
import type { Through } from '@contract/history';
import { t } from '@contract/i18n';
import type { Change } from '@contract/schemas/changes';
import { capitalize } from '@contract/text';
import { whatHappened } from '@contract/words/events';
import { Row, Rows } from '../Rows';
import { Section } from '../Section';
import { ChangedFields } from './ChangedFields';
import { UndoButtons } from './UndoButtons';

const PER_PAGE = 25;

const THROUGH_WORDS: Record<Through, string> = {
  screen: t('On screen'),
  token: '',
  bulk: t('Bulk edit'),
  import: t('Import::noun'),
  undo: t('Undo'),
  portal: '',
};

export const throughWords = ({ through, byToken }: Change): string =>
  [THROUGH_WORDS[through], byToken && t('API token')].filter(Boolean).join(', ');

function headingOf({ action, recordId }: Change): string {
  return recordId && !action.endsWith('.updated') ? capitalize(whatHappened(action)) : t('Changed');
}

function Entries(): ReactElement {
  const list = useListContext<Change>();
  return (
    <>
      <Rows
        list={list as unknown as UseGetListHookValue<Change>}
        empty={{ title: t('No changes yet'), text: t('Each change appears here, with its old and new values.') }}
      >
        {(changes) =>
          changes.map((change) => (
            <Row key={change.id} actions={<UndoButtons change={change} />}>
              <Box sx={{ flex: 1, minWidth: 0, py: 0.5 }}>
                <Typography sx={{ fontWeight: 600 }}>
                  {t('{change} by {user}', { change: headingOf(change), user: change.user?.name ?? t('the portal') })}
                </Typography>
                <Typography variant="caption" component="div" color="textSecondary">
                  {[formatInstant(change.createdAt), throughWords(change)].filter(Boolean).join(' · ')}
                </Typography>
                <ChangedFields change={change} />
              </Box>
            </Row>
          ))
        }
      </Rows>
      {(list.total ?? 0) > PER_PAGE && (
        <Pagination rowsPerPageOptions={[]} sx={{ borderTop: 1, borderColor: 'divider' }} />
      )}
    </>
  );
}

/** Of one record, or without one of the firm's settings. */
export default function History({ recordId }: { recordId?: string }): ReactElement {
  return (
    <ListBase
      resource="changes"
      filter={recordId ? { recordId } : { settings: true }}
      sort={{ field: 'createdAt', order: 'DESC' }}
      perPage={PER_PAGE}
      disableSyncWithLocation
      storeKey={false}
      queryOptions={{ staleTime: 0, onError: () => undefined }}
    >
      <Section title={t('History')} flush>
        <Entries />
      </Section>
    </ListBase>
  );
}
