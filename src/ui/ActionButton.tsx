import { Button, type ButtonProps } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { useNotify } from 'react-admin';
import { messageOf } from '../dataProvider/failure';
import { useWrite } from '../dataProvider/hooks';
import { batchOf } from '../dataProvider/undoable';
import { useDoneNotice } from './history/undo';

/** Runs a write, and tells of its success or shows the server's refusal. */
export function useAction(): { isRunning: boolean; run: (action: () => Promise<unknown>, done?: string) => void } {
  const [isRunning, setIsRunning] = useState(false);
  const write = useWrite();
  const [notify, tellDone] = [useNotify(), useDoneNotice()];
  return {
    isRunning,
    run(action, done) {
      setIsRunning(true);
      write(() => batchOf(action))
        .then((batchId) => done && tellDone(done, batchId))
        .catch((error: unknown) => notify(messageOf(error), { type: 'error' }))
        .finally(() => setIsRunning(false));
    },
  };
}

interface ActionButtonProps {
  label: string;
  action: () => Promise<unknown>;
  done?: string;
  button?: ButtonProps;
}

/** A write that needs no input and no second thought. */
export function ActionButton({ label, action, done, button }: ActionButtonProps): ReactElement {
  const { isRunning, run } = useAction();
  return (
    <Button
      variant="outlined"
      {...button}
      loading={isRunning}
      onClick={(event) => {
        event.stopPropagation();
        run(action, done);
      }}
    >
      {label}
    </Button>
  );
}
