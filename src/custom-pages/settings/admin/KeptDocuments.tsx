import { Box, Link, Stack } from '@mui/material';
import type { ReactElement } from 'react';
import { DataTable } from 'react-admin';
import { t } from '@contract/i18n';
import type { KeptDocument } from '@contract/schemas/deletions';
import { dayOf } from '../../../ui/format';
import { Identity } from '../../../ui/Identity';
import { fromTablet, RecordTable } from '../../../ui/lists/RecordTable';
import { RelatedList } from '../../../ui/lists/RelatedList';
import { SearchBox } from '../../../ui/lists/SearchBox';

const Column = DataTable.Col<KeptDocument>;

export function KeptDocuments(): ReactElement {
  return (
    <RelatedList
      title={t('Signed by erased customers')}
      resource="keptdocuments"
      sort={{ field: 'signedAt', order: 'DESC' }}
      actions={
        <Box sx={{ width: 220 }}>
          <SearchBox />
        </Box>
      }
    >
      <RecordTable
        empty={{ title: t('Nothing is kept yet'), text: t('When a customer is erased, what it signed stays here.') }}
      >
        <Column
          source="customerName"
          label={t('Customer')}
          render={({ customerName, name }) => <Identity name={customerName} details={[name]} />}
        />
        <Column
          source="signedAt"
          label={t('Signed')}
          sx={fromTablet}
          render={({ signedAt, signerName }) =>
            t('{signedAt} by {signerName}', { signedAt: dayOf(signedAt), signerName })
          }
        />
        <Column
          label={t('Files')}
          render={({ url, paperUrl }) => (
            <Stack direction="row" spacing={1.5}>
              <Link href={url}>{t('PDF')}</Link>
              {paperUrl && <Link href={paperUrl}>{t('Paper')}</Link>}
            </Stack>
          )}
        />
      </RecordTable>
    </RelatedList>
  );
}
