import type { ReactElement } from 'react';
import { DataTable } from 'react-admin';
import { useNavigate } from 'react-router-dom';
import { t } from '@contract/i18n';
import { IMPORT_FORMAT_LABELS } from '@contract/lifecycles/imports';
import type { Import } from '@contract/records/imports';
import { dataProvider } from '../../dataProvider';
import { DropZone } from '../../ui/DropZone';
import { dayOf } from '../../ui/format';
import { Identity } from '../../ui/Identity';
import { ListPage } from '../../ui/lists/ListPage';
import { fromTablet, RecordTable } from '../../ui/lists/RecordTable';
import { contentsOf, ImportStatus } from './words';

const Column = DataTable.Col<Import>;
const pageOf = ({ id }: Import): string => `/app/imports/${id}`;

export default function ImportList(): ReactElement {
  const navigate = useNavigate();
  async function send(file: File, isAlone: boolean): Promise<void> {
    const reply = await dataProvider.call('POST /imports', { file });
    if (isAlone) await navigate(pageOf(reply.import));
  }
  return (
    <ListPage
      title={t('Move in')}
      noun="import"
      notice={
        <DropZone
          name={t('Import from another tool')}
          label={t('Choose a file')}
          text={t(
            'Or drop one here: libraries and projects from SysReptor, PwnDoc, Ghostwriter, PlexTrac, Dradis or Sallyport, a spreadsheet of templates, or OWASP’s checklists. You see what it holds before anything is stored.',
          )}
          send={send}
          sx={{ mb: 3 }}
        />
      }
    >
      <RecordTable linkTo={pageOf} empty={{ title: t('Nothing has been imported yet') }}>
        <Column
          source="name"
          label={t('File')}
          render={(row) => (
            <Identity
              name={row.name}
              to={pageOf(row)}
              details={[row.format && IMPORT_FORMAT_LABELS[row.format], contentsOf(row)]}
            />
          )}
        />
        <Column source="createdAt" label={t('Uploaded')} sx={fromTablet} render={({ createdAt }) => dayOf(createdAt)} />
        <Column source="status" label={t('Status')} render={({ status }) => <ImportStatus state={status} />} />
      </RecordTable>
    </ListPage>
  );
}
