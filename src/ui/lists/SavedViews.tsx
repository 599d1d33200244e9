import CloseIcon from '@mui/icons-material/CloseOutlined';
import { Box, IconButton, ListItemButton, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { useListContext } from 'react-admin';
import { Link, useLocation } from 'react-router-dom';
import type { SavedView } from '@contract/schemas/lists';
import { useAll } from '../../dataProvider/hooks';
import { api } from '../../dataProvider/http';
import { useAction } from '../ActionButton';
import { FormDialog } from '../forms/FormDialog';
import { REQUIRED, Text } from '../forms/inputs';

/** The reader's named searches of this list, and a button that keeps the present one. */
export default function SavedViews(): ReactElement | null {
  const list = useLocation().pathname;
  const { filterValues, sort } = useListContext();
  const views = useAll<SavedView>('views', { list }).data ?? [];
  const { run } = useAction();
  const query = String(
    new URLSearchParams({ filter: JSON.stringify(filterValues), sort: sort.field, order: sort.order }),
  );
  const canSave = Object.keys(filterValues as object).length > 0 && !views.some((view) => view.query === query);
  if (views.length === 0 && !canSave) return null;

  return (
    <div role="group" aria-label="Saved views">
      <Typography variant="caption" component="div" color="textSecondary" sx={{ px: 1.25, mb: 0.5 }}>
        Saved views
      </Typography>
      {views.map(({ id, name, query: saved }) => (
        <Box key={id} sx={{ display: 'flex', alignItems: 'center' }}>
          <ListItemButton
            component={Link}
            to={`${list}?${saved}`}
            selected={saved === query}
            sx={{ px: 1.25, py: 0.625, overflowWrap: 'anywhere' }}
          >
            {name}
          </ListItemButton>
          <IconButton
            size="small"
            aria-label={`Delete the view ${name}`}
            onClick={() => run(() => api.delete(`views/${id}`), 'View deleted.')}
          >
            <CloseIcon sx={{ fontSize: 16 }} />
          </IconButton>
        </Box>
      ))}
      {canSave && (
        <FormDialog<{ name: string }>
          label="Keep this view"
          button={{ variant: 'text', size: 'small', sx: { px: 1.25 } }}
          text="The search, filters and order are kept for you alone."
          submitLabel="Save view"
          submit={({ name }) => api.post('views', { list, name, query })}
          done="View saved."
        >
          <Text source="name" label="Name" validate={REQUIRED} autoFocus />
        </FormDialog>
      )}
    </div>
  );
}
