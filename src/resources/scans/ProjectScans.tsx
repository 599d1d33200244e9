import { type ReactElement } from 'react';
import { AutocompleteArrayInput, DateTimeInput, SelectInput } from 'react-admin';
import { useNavigate } from 'react-router-dom';
import { t } from '@contract/i18n';
import { readableScans, SCAN_PROFILE_LABELS } from '@contract/lifecycles/scans';
import type { RunRequest } from '@contract/schemas/scans';
import { dataProvider } from '../../dataProvider';
import { useAll, useRead } from '../../dataProvider/hooks';
import { useActsAs } from '../../state/session';
import { DropZone } from '../../ui/DropZone';
import { choicesOf } from '../../ui/format';
import { FormDialog } from '../../ui/forms/FormDialog';
import { REQUIRED } from '../../ui/forms/inputs';
import { RelatedList } from '../../ui/lists/RelatedList';
import { isImporting, scanPath, ScanTable } from './ScanTable';

function ImportZone({ projectId }: { projectId: string }): ReactElement {
  const navigate = useNavigate();
  async function send(file: File, isAlone: boolean): Promise<void> {
    const { scan } = await dataProvider.call('POST /scans', { file, fields: { projectId } });
    if (isAlone) await navigate(scanPath(scan));
  }
  return (
    <DropZone
      name={t('Import scans')}
      label={t('Import a scan')}
      text={t('Or drop {scans} here, also zipped.', { scans: readableScans() })}
      send={send}
    />
  );
}

function RunScan({ projectId }: { projectId: string }): ReactElement {
  const navigate = useNavigate();
  const { data = [] } = useAll('assets', { projectId, type: ['host', 'network', 'web-app', 'api'] });

  async function submit({ runAt, ...request }: RunRequest): Promise<void> {
    const { scan } = await dataProvider.call('POST /projects/:id/scans', {
      id: projectId,
      body: {
        ...request,
        runAt: runAt ? new Date(runAt).toISOString() : null,
      },
    });
    await navigate(scanPath(scan));
  }

  return (
    <FormDialog
      label={t('Run a scan')}
      text={t(
        'The portal’s server scans the targets with nmap. They must be in the signed authorization, on that day.',
      )}
      submitLabel={t('Run')}
      initial={{ profile: 'common' }}
      submit={submit}
    >
      <AutocompleteArrayInput
        source="assetIds"
        label={t('Targets')}
        choices={data}
        optionText="address"
        validate={REQUIRED}
      />
      <SelectInput source="profile" label={t('Ports')} choices={choicesOf(SCAN_PROFILE_LABELS)} validate={REQUIRED} />
      <DateTimeInput
        source="runAt"
        label={t('Start')}
        helperText={t('Leave it empty to start now. A later start may be up to ten minutes late.')}
      />
    </FormDialog>
  );
}

export function ProjectScans({ projectId }: { projectId: string }): ReactElement {
  const isAvailable = useRead('GET /scanner').data?.available;
  const canRun = useActsAs()('engineer') && isAvailable;
  return (
    <>
      <ImportZone projectId={projectId} />
      <RelatedList
        title={t('Scans')}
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
