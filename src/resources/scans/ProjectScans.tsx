import { Box, Button, LinearProgress, Typography } from '@mui/material';
import { useRef, useState, type ReactElement } from 'react';
import { AutocompleteArrayInput, DateTimeInput, SelectInput } from 'react-admin';
import { useNavigate } from 'react-router-dom';
import { READABLE_SCANS, SCAN_PROFILE_LABELS } from '@contract/lifecycles/scans';
import type { Asset } from '@contract/schemas/assets';
import type { RunRequest, Scan } from '@contract/schemas/scans';
import { useAll, useRead } from '../../dataProvider/hooks';
import { api, messageOf, withFile } from '../../dataProvider/http';
import { useActsAs } from '../../state/session';
import { useAction } from '../../ui/ActionButton';
import { choicesOf } from '../../ui/format';
import { FormDialog } from '../../ui/forms/FormDialog';
import { REQUIRED } from '../../ui/forms/inputs';
import { RelatedList } from '../../ui/lists/RelatedList';
import { isImporting, scanPath, ScanTable } from './ScanTable';

function ImportZone({ projectId }: { projectId: string }): ReactElement {
  const navigate = useNavigate();
  const { isRunning, run } = useAction();
  const [isOver, setIsOver] = useState(false);
  const picker = useRef<HTMLInputElement>(null);

  async function send(files: File[]): Promise<void> {
    const failures: string[] = [];
    for (const file of files) {
      const reply = await api
        .post<{ scan: Scan }>('scans', withFile(file, { projectId }))
        .catch((error: unknown) => void failures.push(`${file.name}: ${messageOf(error)}`));
      if (reply && files.length === 1) await navigate(scanPath(reply.scan));
    }
    if (failures.length > 0) throw new Error(failures.join('\n'));
  }

  return (
    <Box
      role="group"
      aria-label="Import scans"
      onDragOver={(event) => {
        event.preventDefault();
        setIsOver(true);
      }}
      onDragLeave={() => setIsOver(false)}
      onDrop={(event) => {
        event.preventDefault();
        setIsOver(false);
        const files = [...event.dataTransfer.files];
        run(() => send(files));
      }}
      sx={{
        p: 2.5,
        textAlign: 'center',
        borderRadius: 1,
        border: '1px dashed',
        borderColor: isOver ? 'primary.main' : 'text.disabled',
        bgcolor: isOver ? 'action.hover' : undefined,
      }}
    >
      <Button variant="outlined" disabled={isRunning} onClick={() => picker.current?.click()}>
        Import a scan
      </Button>
      <Typography color="textSecondary" sx={{ mt: 1 }}>
        Or drop {READABLE_SCANS} here, also zipped.
      </Typography>
      {isRunning && <LinearProgress aria-label="Uploading" sx={{ mt: 2 }} />}
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        onChange={({ target }) => {
          const files = [...(target.files ?? [])];
          run(() => send(files));
          target.value = '';
        }}
      />
    </Box>
  );
}

function RunScan({ projectId }: { projectId: string }): ReactElement {
  const navigate = useNavigate();
  const { data = [] } = useAll<Asset>('assets', { projectId, type: ['host', 'network', 'web-app', 'api'] });

  async function submit({ runAt, ...request }: RunRequest): Promise<void> {
    const { scan } = await api.post<{ scan: Scan }>(`projects/${projectId}/scans`, {
      ...request,
      runAt: runAt ? new Date(runAt).toISOString() : null,
    });
    await navigate(scanPath(scan));
  }

  return (
    <FormDialog
      label="Run a scan"
      text="The portal’s server scans the targets with nmap. They must be in the signed authorization, on that day."
      submitLabel="Run"
      initial={{ profile: 'common' }}
      submit={submit}
    >
      <AutocompleteArrayInput
        source="assetIds"
        label="Targets"
        choices={data}
        optionText="address"
        validate={REQUIRED}
      />
      <SelectInput source="profile" label="Ports" choices={choicesOf(SCAN_PROFILE_LABELS)} validate={REQUIRED} />
      <DateTimeInput
        source="runAt"
        label="Start"
        helperText="Leave it empty to start now. A later start may be up to ten minutes late."
      />
    </FormDialog>
  );
}

export function ProjectScans({ projectId }: { projectId: string }): ReactElement {
  const isAvailable = useRead<{ available: boolean }>('scanner').data?.available;
  const canRun = useActsAs()('engineer') && isAvailable;
  return (
    <>
      <ImportZone projectId={projectId} />
      <RelatedList
        title="Scans"
        resource="scans"
        filter={{ projectId }}
        isBusy={isImporting}
        actions={canRun && <RunScan projectId={projectId} />}
      >
        <ScanTable withinProject />
      </RelatedList>
    </>
  );
}
