import DownloadIcon from '@mui/icons-material/FileDownloadOutlined';
import { Button, IconButton, Menu, MenuItem, Tooltip } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { useListContext, useNotify } from 'react-admin';
import { t } from '@contract/i18n';
import type { ExportFormat } from '@contract/schemas/lists';
import { dataProvider } from '../../dataProvider';
import { messageOf } from '../../dataProvider/failure';

/** Exports every row that the surrounding list matches, in its order. */
export function ExportMenu({ isCompact = false }: { isCompact?: boolean }): ReactElement | null {
  const { resource, sort, filter, filterValues, total } = useListContext();
  const [anchor, setAnchor] = useState<HTMLElement>();
  const [isRunning, setIsRunning] = useState(false);
  const notify = useNotify();
  if (isCompact && !total) return null;

  function exportAs(format: ExportFormat): void {
    setAnchor(undefined);
    setIsRunning(true);
    dataProvider
      .exportList(resource, { sort, filter: { ...(filterValues as object), ...filter } }, format)
      .catch((error: unknown) => notify(messageOf(error), { type: 'error' }))
      .finally(() => setIsRunning(false));
  }

  const opener = {
    loading: isRunning,
    'aria-haspopup': true,
    onClick: ({ currentTarget }: { currentTarget: HTMLElement }) => setAnchor(currentTarget),
  };
  return (
    <>
      {isCompact ? (
        <Tooltip title={t('Export')}>
          <IconButton size="small" {...opener}>
            <DownloadIcon fontSize="small" />
          </IconButton>
        </Tooltip>
      ) : (
        <Button variant="outlined" startIcon={<DownloadIcon />} disabled={!total} {...opener}>
          {t('Export')}
        </Button>
      )}
      <Menu anchorEl={anchor} open={anchor !== undefined} onClose={() => setAnchor(undefined)}>
        <MenuItem onClick={() => exportAs('xlsx')}>{t('Excel (XLSX)')}</MenuItem>
        <MenuItem onClick={() => exportAs('csv')}>{t('CSV')}</MenuItem>
      </Menu>
    </>
  );
}
