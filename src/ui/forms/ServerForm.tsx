import { Alert } from '@mui/material';
import { useState, type ReactElement, type ReactNode } from 'react';
import { Form, RecordContextProvider } from 'react-admin';
import type { FieldValues } from 'react-hook-form';
import { useWrite } from '../../dataProvider/hooks';
import { ApiFailure, messageOf } from '../../dataProvider/http';
import { useDraft, DraftKeeper } from './drafts';

export interface ServerFormProps<Values> {
  /** Read once, when the form opens. */
  initial: Partial<Values>;
  /** `base` is what the form first showed, also when its text was restored from a draft. */
  submit: (values: Values, base: Partial<Values>) => Promise<unknown>;
  /** Names a draft under which the typing survives a reload. Leave it out for secrets. */
  draft?: string;
  onDone?: () => void;
  /** `problem` is an alert with the server's refusal, to be placed near the submit button. */
  children: (problem: ReactNode) => ReactNode;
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
    try {
      await write(() => submit(values as Values, draft.base));
    } catch (error) {
      const fields = error instanceof ApiFailure ? error.body.fields : undefined;
      setProblem(fields ? [...new Set(Object.values(fields))].join(' ') : messageOf(error));
      return fields;
    }
    draft.drop();
    onDone?.();
    return undefined;
  }

  return (
    <RecordContextProvider value={draft.start}>
      <Form onSubmit={onSubmit} noValidate disableInvalidFormNotification>
        <DraftKeeper draft={draft} />
        {children(problem && <Alert severity="error">Not saved. {problem}</Alert>)}
      </Form>
    </RecordContextProvider>
  );
}
