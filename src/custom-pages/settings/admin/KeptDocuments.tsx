import { Box, Link, Stack } from '@mui/material';
import type { ReactElement } from 'react';
import { DataTable } from 'react-admin';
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
      title="Signed by erased customers"
      resource="keptdocuments"
      sort={{ field: 'signedAt', order: 'DESC' }}
      actions={
        <Box sx={{ width: 220 }}>
          <SearchBox />
        </Box>
      }
    >
      <RecordTable
        empty={{ title: 'Nothing is kept yet', text: 'When a customer is erased, what it signed stays here.' }}
      >
        <Column
          source="customerName"
          label="Customer"
          render={({ customerName, name }) => <Identity name={customerName} details={[name]} />}
        />
        <Column
          source="signedAt"
          label="Signed"
          sx={fromTablet}
          render={({ signedAt, signerName }) => `${dayOf(signedAt)} by ${signerName}`}
        />
        <Column
          label="Files"
          render={({ url, paperUrl }) => (
            <Stack direction="row" spacing={1.5}>
              <Link href={url}>PDF</Link>
              {paperUrl && <Link href={paperUrl}>Paper</Link>}
            </Stack>
          )}
        />
      </RecordTable>
    </RelatedList>
  );
}
