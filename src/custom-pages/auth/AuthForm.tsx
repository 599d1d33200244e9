import { Alert, Button, Stack, TextField, Typography, type TextFieldProps } from '@mui/material';
import { createContext, use, useState, type ReactElement, type ReactNode, type SubmitEvent } from 'react';
import { ApiFailure, messageOf } from '../../dataProvider/failure';
import { useTitle } from '../../ui/useTitle';

// These pages do without react-admin's forms, to keep the first download small.

const FieldProblems = createContext<Record<string, string>>({});

export function AuthHeading({ title, text }: { title: string; text?: ReactNode }): ReactElement {
  useTitle(title);
  return (
    <div>
      <Typography variant="h1">{title}</Typography>
      {text && (
        <Typography color="textSecondary" sx={{ mt: 1 }}>
          {text}
        </Typography>
      )}
    </div>
  );
}

export function AuthField({ name, helperText, ...props }: TextFieldProps & { name: string }): ReactElement {
  const problem = use(FieldProblems)[name];
  return (
    <TextField {...props} name={name} size="medium" error={problem !== undefined} helperText={problem ?? helperText} />
  );
}

interface AuthFormProps<Values> {
  title: string;
  text?: ReactNode;
  submitLabel: string;
  submit: (values: Values) => Promise<void>;
  children?: ReactNode;
}

export function AuthForm<Values>({ title, text, submitLabel, submit, children }: AuthFormProps<Values>): ReactElement {
  const [failure, setFailure] = useState<unknown>();
  const [isSending, setIsSending] = useState(false);
  const fields = failure instanceof ApiFailure ? failure.body.fields : undefined;

  function onSubmit(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    setIsSending(true);
    setFailure(undefined);
    submit(Object.fromEntries(new FormData(event.currentTarget)) as Values)
      .catch(setFailure)
      .finally(() => setIsSending(false));
  }

  return (
    <Stack component="form" spacing={2.5} onSubmit={onSubmit}>
      <AuthHeading title={title} text={text} />
      <FieldProblems value={fields ?? {}}>{children}</FieldProblems>
      {failure !== undefined && !fields && <Alert severity="error">{messageOf(failure)}</Alert>}
      <Button type="submit" variant="contained" size="large" loading={isSending}>
        {submitLabel}
      </Button>
    </Stack>
  );
}
