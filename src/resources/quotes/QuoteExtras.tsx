import type { ReactElement } from 'react';
import { AutocompleteInput, ReferenceInput } from 'react-admin';
import { useNavigate } from 'react-router-dom';
import type { Quote } from '@contract/schemas/quotes';
import { api } from '../../dataProvider/http';
import { FormDialog, MAIN } from '../../ui/forms/FormDialog';
import { REQUIRED } from '../../ui/forms/inputs';
import { MoreActions, QUIET } from '../../ui/MoreActions';

/** Makes a draft from something earlier, and opens it. */
export function useOpenDraft(): (path: string, body?: object) => Promise<void> {
  const navigate = useNavigate();
  return async (path, body) => navigate(`/app/quotes/${(await api.post<{ quote: Quote }>(path, body)).quote.id}`);
}

export function ReviseQuote({ quote: { id, name, status } }: { quote: Quote }): ReactElement {
  const openDraft = useOpenDraft();
  return (
    <FormDialog
      label="Revise"
      button={status === 'sent' ? QUIET : MAIN}
      title={`Revise ${name}?`}
      text="It can no longer be accepted, and its next revision opens as a draft at today’s catalog prices."
      submit={() => openDraft(`quotes/${id}/revise`)}
      done="Revision drafted."
    />
  );
}

export function QuoteExtras({ quote }: { quote: Quote }): ReactElement {
  const { id, can, name, status, customerId } = quote;
  const openDraft = useOpenDraft();
  const navigate = useNavigate();
  return (
    <MoreActions>
      {can.includes('revise') && status === 'sent' && <ReviseQuote quote={quote} />}
      {can.includes('duplicate') && (
        <FormDialog
          label="Duplicate"
          button={QUIET}
          title={`Duplicate ${name}`}
          text="The copy is a draft at today’s catalog prices."
          initial={{ customerId }}
          submit={(body) => openDraft(`quotes/${id}/duplicate`, body)}
          done="Copy drafted."
        >
          <ReferenceInput source="customerId" reference="customers" sort={{ field: 'name', order: 'ASC' }}>
            <AutocompleteInput label="For" validate={REQUIRED} />
          </ReferenceInput>
        </FormDialog>
      )}
      {can.includes('delete') && (
        <FormDialog
          label="Delete draft"
          button={QUIET}
          title={`Delete ${name}?`}
          text="This cannot be undone."
          isDestructive
          submit={() => api.delete(`quotes/${id}`).then(() => navigate('/app/quotes'))}
          done="Draft deleted."
        />
      )}
    </MoreActions>
  );
}
