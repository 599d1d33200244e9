import { Box, Button, LinearProgress, Typography, type SxProps } from '@mui/material';
import { useRef, useState, type ReactElement } from 'react';
import { t } from '@contract/i18n';
import { messageOf } from '../dataProvider/failure';
import { useAction } from './ActionButton';

interface Props {
  name: string;
  /** Of its button. */
  label: string;
  text: string;
  /** Called for each file in turn. One that fails does not stop the rest. */
  send: (file: File, isAlone: boolean) => Promise<unknown>;
  sx?: SxProps;
}

export function DropZone({ name, label, text, send, sx }: Props): ReactElement {
  const { isRunning, run } = useAction();
  const [isOver, setIsOver] = useState(false);
  const picker = useRef<HTMLInputElement>(null);

  async function sendAll(files: File[]): Promise<void> {
    const failures: string[] = [];
    for (const file of files)
      await send(file, files.length === 1).catch((error: unknown) =>
        failures.push(`${file.name}: ${messageOf(error)}`),
      );
    if (failures.length > 0) throw new Error(failures.join('\n'));
  }

  return (
    <Box
      role="group"
      aria-label={name}
      onDragOver={(event) => {
        event.preventDefault();
        setIsOver(true);
      }}
      onDragLeave={() => setIsOver(false)}
      onDrop={(event) => {
        event.preventDefault();
        setIsOver(false);
        const files = [...event.dataTransfer.files];
        run(() => sendAll(files));
      }}
      sx={{
        p: 2.5,
        textAlign: 'center',
        borderRadius: 1,
        border: '1px dashed',
        borderColor: isOver ? 'primary.main' : 'text.disabled',
        bgcolor: isOver ? 'action.hover' : undefined,
        ...sx,
      }}
    >
      <Button variant="outlined" disabled={isRunning} onClick={() => picker.current?.click()}>
        {label}
      </Button>
      <Typography color="textSecondary" sx={{ mt: 1, mx: 'auto', maxWidth: 720 }}>
        {text}
      </Typography>
      {isRunning && <LinearProgress aria-label={t('Uploading')} sx={{ mt: 2 }} />}
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        onChange={({ target }) => {
          const files = [...(target.files ?? [])];
          run(() => sendAll(files));
          target.value = '';
        }}
      />
    </Box>
  );
}
