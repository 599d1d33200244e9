import { t } from '@contract/i18n';
import type { SavedView } from '@contract/schemas/lists';
import CloseIcon from '@mui/icons-material/CloseOutlined';
import { Box, IconButton, ListItemButton, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { BooleanInput, useListContext } from 'react-admin';
import { Link, useLocation } from 'react-router-dom';
import { dataProvider } from '../../dataProvider';
import { useAll } from '../../dataProvider/hooks';
import { useSession } from '../../state/session';
import { useAction } from '../ActionButton';
import { FormDialog } from '../forms/FormDialog';
import { REQUIRED, Text } from '../forms/inputs';
import type { ListLayout } from './layout';

/** The reader's and their colleagues' named searches of this list, and a button that keeps the present one. */
export default function SavedViews({
  columns,
  setColumns,
}: Pick<ListLayout, 'columns' | 'setColumns'>): ReactElement | null {
  const list = useLocation().pathname;
  const { filterValues, sort } = useListContext();
  const views = useAll('views', { list }).data ?? [];
  const { run } = useAction();
  const query = String(
    new URLSearchParams({ filter: JSON.stringify(filterValues), sort: sort.field, order: sort.order }),
  );
  const isShown = (view: SavedView): boolean => view.query === query && String(view.columns) === String(columns);
  const canSave = Object.keys(filterValues as object).length + columns.length > 0 && !views.some(isShown);
  const ownId = useSession().user.id;
  if (views.length === 0 && !canSave) return null;

  return (
    <div role="group" aria-label={t('Saved views')}>
      <Typography variant="caption" component="div" color="textSecondary" sx={{ px: 1.25, mb: 0.5 }}>
        {t('Saved views')}
      </Typography>
      {views.map((view) => (
        <Box key={view.id} sx={{ display: 'flex', alignItems: 'center' }}>
          <ListItemButton
            component={Link}
            to={`${list}?${view.query}`}
            onClick={() => setColumns(view.columns)}
            selected={isShown(view)}
            sx={{ px: 1.25, py: 0.625, display: 'block', overflowWrap: 'anywhere' }}
          >
            {view.name}
            {view.shared && (
              <Typography variant="caption" component="div" color="textSecondary">
                {t('Shared by {id}', { id: view.user.id === ownId ? t('you') : view.user.name })}
              </Typography>
            )}
          </ListItemButton>
          {view.can.includes('delete') && (
            <IconButton
              size="small"
              aria-label={t('Delete the view {view}', { view: view.name })}
              onClick={() => run(() => dataProvider.call('DELETE /views/:id', { id: view.id }), t('View deleted.'))}
            >
              <CloseIcon sx={{ fontSize: 16 }} />
            </IconButton>
          )}
        </Box>
      ))}
      {canSave && (
        <FormDialog<{ name: string; shared: boolean }>
          label={t('Keep this view')}
          button={{ variant: 'text', size: 'small', sx: { px: 1.25 } }}
          text={t('It keeps the search, filters, order and columns. A colleague who opens it sees only what they may.')}
          submitLabel={t('Save view')}
          submit={(values) => dataProvider.call('POST /views', { body: { ...values, list, query, columns } })}
          done={t('View saved.')}
        >
          <Text source="name" label={t('Name')} validate={REQUIRED} autoFocus />
          <BooleanInput source="shared" label={t('Share it with my colleagues')} />
        </FormDialog>
      )}
    </div>
  );
}
