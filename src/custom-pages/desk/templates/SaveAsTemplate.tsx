import { Alert } from '@mui/material';
import type { ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import type { FindingTemplate, FlaggedTerm, NewTemplate } from '@contract/schemas/templates';
import { useRead } from '../../../dataProvider/hooks';
import { api } from '../../../dataProvider/http';
import { saveEverything } from '../../../ui/autosave/useAutosave';
import { FormDialog } from '../../../ui/forms/FormDialog';
import { RowsSkeleton } from '../../../ui/Skeletons';
import { TEMPLATES } from '../places';

interface Generalized {
  template: NewTemplate;
  flagged: FlaggedTerm[];
}

function Flagged({ path }: { path: string }): ReactElement {
  const flagged = useRead<Generalized>(path).data?.flagged;
  if (!flagged) return <RowsSkeleton rows={1} />;
  if (flagged.length === 0) return <Alert severity="success">No customer’s name or host was found in the text.</Alert>;
  return (
    <Alert severity="warning" sx={{ overflowWrap: 'anywhere' }}>
      These belong to a customer, and are replaced:
      <ul>
        {flagged.map(({ term, replacement }) => (
          <li key={term}>
            “{term}” becomes <code>{replacement}</code>
          </li>
        ))}
      </ul>
    </Alert>
  );
}

export function SaveAsTemplate({ findingId }: { findingId: string }): ReactElement {
  const navigate = useNavigate();
  const path = `findings/${findingId}/template`;
  async function submit(): Promise<void> {
    await saveEverything();
    const saved = await api.post<{ template: FindingTemplate }>(
      'findingtemplates',
      (await api.get<Generalized>(path)).template,
    );
    await navigate(`${TEMPLATES}/${saved.template.id}`);
  }
  return (
    <FormDialog
      label="Save as template"
      text="Every writer in the firm can read a template. Evidence, screenshots and internal notes are left out. Read it through afterward for other details of the customer."
      submit={submit}
      done="Template saved."
    >
      <Flagged path={path} />
    </FormDialog>
  );
}
