import { Alert } from '@mui/material';
import { useState, type ReactElement, type ReactNode } from 'react';
import { Form, RecordContextProvider } from 'react-admin';
import { useFormContext, type FieldValues } from 'react-hook-form';
import { ApiFailure, notDone } from '../../dataProvider/failure';
import { useWrite } from '../../dataProvider/hooks';
import { batchOf } from '../../dataProvider/undoable';
import { DraftKeeper, useDraft } from './drafts';

export interface ServerFormProps<Values> {
  /** Read once, when the form opens. */
  initial: Partial<Values>;
  /** `base` is what the form first showed, also when its text was restored from a draft. */
  submit: (values: Values, base: Partial<Values>) => Promise<unknown>;
  /** Names a draft under which the typing survives a reload. Leave it out for secrets. */
  draft?: string;
  /** Given the batch of a write that can be undone. */
  onDone?: (batchId?: string) => void;
  /** `problem` is an alert with the server's refusal, to be placed near the submit button. */
  children: (problem: ReactNode) => ReactNode;
}

/** The server's problem with a field that has no input would never be cleared, and would block every further try. */
function ForgetRefusals(): ReactElement {
  const { clearErrors } = useFormContext();
  const listen = (marker: HTMLElement | null): (() => void) => {
    const listening = new AbortController();
    marker?.closest('form')?.addEventListener('submit', () => clearErrors(), { signal: listening.signal });
    return () => listening.abort();
  };
  return <span hidden ref={listen} />;
}

/** A form that the server judges: each problem shows beside its field, and what was typed stays. */
export function ServerForm<Values extends FieldValues>({
  initial,
  submit,
  draft: name,
  onDone,
  children,
}: ServerFormProps<Values>): ReactElement {
  const draft = useDraft(name, initial);
  const [problem, setProblem] = useState<string>();
  const write = useWrite();

  async function onSubmit(values: FieldValues): Promise<Record<string, string> | undefined> {
    setProblem(undefined);
    let batchId: string | undefined;
    try {
      batchId = await write(() => batchOf(() => submit(values as Values, draft.base)));
    } catch (error) {
      const fields = error instanceof ApiFailure ? error.body.fields : undefined;
      setProblem(notDone(error, 'saved', fields && [...new Set(Object.values(fields))].join(' ')));
      return fields;
    }
    draft.drop();
    onDone?.(batchId);
    return undefined;
  }

  return (
    <RecordContextProvider value={draft.start}>
      <Form onSubmit={onSubmit} noValidate disableInvalidFormNotification>
        <DraftKeeper draft={draft} />
        <ForgetRefusals />
        {children(problem && <Alert severity="error">{problem}</Alert>)}
      </Form>
    </RecordContextProvider>
  );
}
