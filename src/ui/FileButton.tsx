import { Button, type ButtonProps } from '@mui/material';
import { useRef, type ReactElement } from 'react';
import { useAction } from './ActionButton';

interface FileButtonProps {
  label: string;
  accept?: string;
  send: (file: File) => Promise<unknown>;
  done?: string;
  button?: ButtonProps;
}

export function FileButton({ label, accept, send, done, button }: FileButtonProps): ReactElement {
  const { isRunning, run } = useAction();
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button variant="outlined" {...button} loading={isRunning} onClick={() => picker.current?.click()}>
        {label}
      </Button>
      <input
        ref={picker}
        type="file"
        accept={accept}
        hidden
        onChange={({ target }) => {
          const file = target.files?.[0];
          if (file) run(() => send(file), done);
          // So that the same file can be picked again.
          target.value = '';
        }}
      />
    </>
  );
}
