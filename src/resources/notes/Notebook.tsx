import ClosedIcon from '@mui/icons-material/ChevronRight';
import OpenIcon from '@mui/icons-material/ExpandMore';
import { Alert, Box, Button, IconButton, ListItemButton, TextField } from '@mui/material';
import { atom, useAtom } from 'jotai';
import { useDeferredValue, useState, type ReactElement } from 'react';
import { Link, useNavigate } from 'react-router-dom';
import type { Branch } from '@contract/calls/notebook';
import { t } from '@contract/i18n';
import type { Note } from '@contract/records/notes';
import type { Assessment } from '@contract/schemas/assessments';
import { dataProvider } from '../../dataProvider';
import { useRead } from '../../dataProvider/hooks';
import { ActionButton } from '../../ui/ActionButton';
import { EmptyState } from '../../ui/EmptyState';
import { FormDialog } from '../../ui/forms/FormDialog';
import { REQUIRED, Text } from '../../ui/forms/inputs';
import { QUIET } from '../../ui/Rows';
import { Section } from '../../ui/Section';
import { RowsSkeleton } from '../../ui/Skeletons';

const PAGE = 50;

/** By note, where someone has opened or closed it. */
const openedAtom = atom<Record<string, boolean>>({});

interface TreeProps {
  assessmentId: string;
  current?: Note;
}

export function NewNote({ assessmentId: id, parentId }: { assessmentId: string; parentId?: string }): ReactElement {
  const navigate = useNavigate();
  async function submit({ title }: { title: string }): Promise<void> {
    const { note } = await dataProvider.call('POST /assessments/:id/notes', { id, body: { title, parentId } });
    await navigate(`/app/notes/${note.id}`);
  }
  return (
    <FormDialog
      label={parentId ? t('New note under this') : t('New note')}
      button={parentId ? QUIET : undefined}
      submitLabel={t('Start writing')}
      submit={submit}
    >
      <Text source="title" label={t('Title')} validate={REQUIRED} autoFocus />
    </FormDialog>
  );
}

function Twig({ branch: { id, title, childCount }, ...tree }: TreeProps & { branch: Branch }): ReactElement {
  const [opened, setOpened] = useAtom(openedAtom);
  const isCurrent = tree.current?.id === id;
  const isOpen = childCount > 0 && (opened[id] ?? (isCurrent || tree.current?.parentId === id));
  return (
    <li>
      <Box sx={{ display: 'flex', alignItems: 'center', pl: childCount > 0 ? 0 : '30px' }}>
        {childCount > 0 && (
          <IconButton
            size="small"
            aria-label={t('Notes under {title}', { title })}
            aria-expanded={isOpen}
            onClick={() => setOpened({ ...opened, [id]: !isOpen })}
          >
            {isOpen ? <OpenIcon fontSize="small" /> : <ClosedIcon fontSize="small" />}
          </IconButton>
        )}
        <ListItemButton
          component={Link}
          to={`/app/notes/${id}`}
          role="link"
          selected={isCurrent}
          aria-current={isCurrent ? 'page' : undefined}
          sx={{ borderRadius: 1, px: 1, py: 0.75, overflowWrap: 'anywhere' }}
        >
          {title}
        </ListItemButton>
      </Box>
      {isOpen && <Level {...tree} parentId={id} />}
    </li>
  );
}

function Level({ parentId, q, ...tree }: TreeProps & { parentId?: string; q?: string }): ReactElement {
  const [limit, setLimit] = useState(PAGE);
  const id = tree.assessmentId;
  const { data, error } = useRead('GET /assessments/:id/notebook', { id, query: { parentId, q, limit } });
  if (!data) return error ? <Alert severity="error">{error.message}</Alert> : <RowsSkeleton />;
  if (data.count === 0 && q) return <EmptyState title={t('No note matches')} />;
  if (data.count === 0 && !parentId)
    return (
      <EmptyState
        title={t('No notes yet')}
        text={t('Only the project’s team reads them. Send a tool’s output here with “sallyport note”.')}
      >
        <ActionButton
          label={t('Start from the outline')}
          action={() => dataProvider.call('POST /assessments/:id/notebook', { id })}
        />
      </EmptyState>
    );
  return (
    <Box component="ul" sx={{ listStyle: 'none', m: 0, p: 0, pl: parentId ? 2 : 0 }}>
      {data.branches.map((branch) => (
        <Twig key={branch.id} {...tree} branch={branch} />
      ))}
      {data.count > data.branches.length && (
        <li>
          <Button {...QUIET} sx={{ ml: 3.5 }} onClick={() => setLimit(Math.min(limit * 4, 10_000))}>
            {t('Show more of the {count, number}', { count: data.count })}
          </Button>
        </li>
      )}
    </Box>
  );
}

export function Notebook(tree: TreeProps): ReactElement {
  const [typed, setTyped] = useState('');
  const q = useDeferredValue(typed.trim()) || undefined;
  return (
    <Section title={t('Notebook')} actions={<NewNote assessmentId={tree.assessmentId} />}>
      <TextField
        type="search"
        placeholder={t('Search titles and texts')}
        fullWidth
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
        slotProps={{ htmlInput: { 'aria-label': t('Search the notebook') } }}
        sx={{ mb: 1 }}
      />
      <Level {...tree} q={q} />
    </Section>
  );
}

export const NotebookTab = ({ record }: { record: Assessment }): ReactElement => <Notebook assessmentId={record.id} />;
