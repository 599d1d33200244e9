import { Box, Table, TableBody, TableCell, TableHead, TablePagination, TableRow, Typography } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { t } from '@contract/i18n';
import type { ImportedRow, ImportReport } from '@contract/schemas/lists';
import { inSentence } from '@contract/text';
import { Identity } from '../Identity';
import { StatusChip, type Tone } from '../StatusChip';

const PAGE_ROWS = 25;

/** In the order shown, so that what needs attention comes first. */
const OUTCOMES: Record<ImportedRow['outcome'], { before: string; after: string; tone: Tone }> = {
  failed: { before: t('Refused'), after: t('Refused'), tone: 'error' },
  created: { before: t('To add'), after: t('Added'), tone: 'success' },
  updated: { before: t('To update'), after: t('Updated'), tone: 'info' },
  skipped: { before: t('To skip'), after: t('Skipped'), tone: 'neutral' },
};

export function RowResults({ report: { rows, committed } }: { report: ImportReport }): ReactElement {
  const [page, setPage] = useState(0);
  const groups = Object.entries(OUTCOMES)
    .map(([outcome, { before, after, tone }]) => ({
      chip: { label: committed ? after : before, tone },
      rows: rows.filter((row) => row.outcome === outcome),
    }))
    .filter((group) => group.rows.length > 0);
  const ordered = groups.flatMap((group) => group.rows.map((row) => ({ ...row, chip: group.chip })));
  return (
    <Box>
      <Typography variant="h3" role="status" sx={{ mb: 1 }}>
        {groups.map((group) => `${group.rows.length} ${inSentence(group.chip.label)}`).join(', ')}
      </Typography>
      <Table size="small" aria-label={t('Rows of the file')}>
        <TableHead>
          <TableRow>
            <TableCell>{t('Row')}</TableCell>
            <TableCell>{t('Record::noun')}</TableCell>
            <TableCell>{t('Result')}</TableCell>
          </TableRow>
        </TableHead>
        <TableBody>
          {ordered.slice(page * PAGE_ROWS, (page + 1) * PAGE_ROWS).map(({ row, label, message, chip }) => (
            <TableRow key={row}>
              <TableCell>{row}</TableCell>
              <TableCell>
                <Identity name={label} details={[message]} />
              </TableCell>
              <TableCell>
                <StatusChip {...chip} />
              </TableCell>
            </TableRow>
          ))}
        </TableBody>
      </Table>
      {rows.length > PAGE_ROWS && (
        <TablePagination
          component="div"
          count={rows.length}
          page={page}
          rowsPerPage={PAGE_ROWS}
          rowsPerPageOptions={[]}
          onPageChange={(_event, next) => setPage(next)}
        />
      )}
    </Box>
  );
}
