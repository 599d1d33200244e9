import { Table, TableBody, TableCell, TableHead, TableRow } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { t } from '@contract/i18n';
import type { OpenPort } from '@contract/schemas/scans';
import { EmptyState, type EmptyStateProps } from '../../ui/EmptyState';
import { Identity } from '../../ui/Identity';
import { Section } from '../../ui/Section';
import { RowsSkeleton } from '../../ui/Skeletons';

interface PortTableProps<Port> {
  title: string;
  ports: Port[] | undefined;
  empty: EmptyStateProps;
  last: { label: string; render: (port: Port) => ReactNode };
}

export function PortTable<Port extends Omit<OpenPort, 'seenAt'>>({
  title,
  ports,
  empty,
  last,
}: PortTableProps<Port>): ReactElement {
  if (!ports?.length)
    return (
      <Section title={title} flush>
        {ports ? <EmptyState {...empty} /> : <RowsSkeleton />}
      </Section>
    );
  return (
    <Section title={title} flush>
      <Table size="small">
        <TableHead>
          <TableRow>
            <TableCell>{t('Port')}</TableCell>
            <TableCell align="right">{last.label}</TableCell>
          </TableRow>
        </TableHead>
        <TableBody>
          {ports.map((row) => (
            <TableRow key={`${row.host} ${row.port}/${row.protocol}`}>
              <TableCell>
                <Identity name={`${row.port}/${row.protocol}`} details={[row.host, row.service]} />
              </TableCell>
              <TableCell align="right">{last.render(row)}</TableCell>
            </TableRow>
          ))}
        </TableBody>
      </Table>
    </Section>
  );
}
