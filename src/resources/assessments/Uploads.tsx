import FileIcon from '@mui/icons-material/InsertDriveFileOutlined';
import {
  Avatar,
  Box,
  Button,
  ButtonBase,
  Dialog,
  DialogActions,
  DialogTitle,
  LinearProgress,
  Pagination,
  Typography,
} from '@mui/material';
import { useRef, useState, type DragEvent, type ReactElement } from 'react';
import { useGetList } from 'react-admin';
import { DEFAULT_PAGE_SIZE } from '@contract/constants';
import { t } from '@contract/i18n';
import type { Upload } from '@contract/schemas/files';
import { dataProvider } from '../../dataProvider';
import { useDeleteRecord } from '../../dataProvider/hooks';
import { ActionButton } from '../../ui/ActionButton';
import { dayOf, formatSize } from '../../ui/format';
import { FormDialog } from '../../ui/forms/FormDialog';
import { Identity } from '../../ui/Identity';
import { QUIET, Row, Rows } from '../../ui/Rows';
import { Section } from '../../ui/Section';
import { StatusChip } from '../../ui/StatusChip';
import { useUploadQueue, type Transfer } from './useUploadQueue';

const THUMBNAIL = { width: 48, height: 48, flex: 'none', borderRadius: 1, border: 1, borderColor: 'divider' };

function Preview({ upload: { name, url, contentType } }: { upload: Upload }): ReactElement {
  const [isOpen, setIsOpen] = useState(false);
  if (!/^image\/(png|jpeg|webp|gif)$/.test(contentType)) {
    return (
      <Avatar sx={{ ...THUMBNAIL, bgcolor: 'background.default', color: 'text.secondary' }}>
        <FileIcon />
      </Avatar>
    );
  }
  return (
    <>
      <ButtonBase
        aria-label={t('Preview {name}', { name })}
        focusRipple
        onClick={() => setIsOpen(true)}
        sx={{ flex: 'none' }}
      >
        <Box component="img" src={url} alt="" loading="lazy" sx={{ ...THUMBNAIL, objectFit: 'cover' }} />
      </ButtonBase>
      <Dialog open={isOpen} onClose={() => setIsOpen(false)} maxWidth="md">
        <DialogTitle sx={{ overflowWrap: 'anywhere' }}>{name}</DialogTitle>
        <Box
          component="img"
          src={url}
          alt={name}
          sx={{ px: 3, maxWidth: '100%', minHeight: 0, objectFit: 'contain' }}
        />
        <DialogActions>
          <Button onClick={() => setIsOpen(false)}>{t('Close')}</Button>
        </DialogActions>
      </Dialog>
    </>
  );
}

function UploadRow({ upload }: { upload: Upload }): ReactElement {
  const { id, assessmentId, can, name, size, url, shared, published, createdBy, createdAt } = upload;
  const remove = useDeleteRecord(`assessments/${assessmentId}/uploads`);
  return (
    <Row
      actions={
        <>
          {published !== undefined && (
            <StatusChip
              label={shared || published ? t('Team and customer') : t('Team only')}
              tone={shared || published ? 'info' : 'neutral'}
            />
          )}
          {can.includes('share') && !published && (
            <ActionButton
              label={shared ? t('Stop sharing') : t('Share')}
              button={QUIET}
              action={() =>
                dataProvider.call('POST /assessments/:id/uploads/:uploadId', {
                  id: assessmentId,
                  uploadId: id,
                  body: { shared: !shared },
                })
              }
            />
          )}
          {can.includes('delete') && (
            <FormDialog
              label={t('Delete')}
              isFinal
              button={QUIET}
              title={t('Delete {name}?', { name })}
              isDestructive
              submit={() => remove(id)}
              done={t('File deleted.')}
            />
          )}
          <Button href={url} download size="small">
            {t('Download')}
          </Button>
        </>
      }
    >
      <Preview upload={upload} />
      <Identity name={name} details={[formatSize(size), createdBy.name, dayOf(createdAt)]} />
    </Row>
  );
}

function TransferRow({ transfer }: { transfer: Transfer }): ReactElement {
  const { name, share, problem } = transfer;
  return (
    <Row
      actions={
        <Button size="small" onClick={() => transfer.dismiss()}>
          {problem ? t('Dismiss') : t('Cancel')}
        </Button>
      }
    >
      <Box sx={{ flex: 1 }}>
        <Typography sx={{ fontWeight: 600, mb: 0.5 }}>{name}</Typography>
        {problem ? (
          <Typography role="alert" color="error">
            {t('Not uploaded. {problem}', { problem })}
          </Typography>
        ) : (
          <LinearProgress variant="determinate" value={100 * share} aria-label={t('Uploading {name}', { name })} />
        )}
      </Box>
    </Row>
  );
}

export function Uploads({ assessmentId }: { assessmentId: string }): ReactElement {
  const path = `assessments/${assessmentId}/uploads`;
  const { transfers, send } = useUploadQueue(assessmentId);
  const picker = useRef<HTMLInputElement>(null);
  const [page, setPage] = useState(1);
  const list = useGetList<Upload>(
    path,
    { sort: { field: 'createdAt', order: 'DESC' }, pagination: { page, perPage: DEFAULT_PAGE_SIZE } },
    { placeholderData: (shown) => shown },
  );
  const pages = Math.ceil((list.total ?? 0) / DEFAULT_PAGE_SIZE);
  // The last file of the last page was deleted.
  if (page > pages && pages > 0) setPage(pages);
  function add(files: File[]): void {
    setPage(1);
    void send(files);
  }
  function onDrop(event: DragEvent): void {
    event.preventDefault();
    add([...event.dataTransfer.files]);
  }
  return (
    <div onDragOver={(event) => event.preventDefault()} onDrop={onDrop}>
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        onChange={({ target }) => {
          add([...(target.files ?? [])]);
          target.value = '';
        }}
      />
      <Section
        title={t('Files')}
        flush
        actions={
          <Button variant="outlined" onClick={() => picker.current?.click()}>
            {t('Upload files')}
          </Button>
        }
      >
        {transfers.map((transfer) => (
          <TransferRow key={transfer.key} transfer={transfer} />
        ))}
        <Rows
          list={list}
          empty={{
            title: t('No files yet'),
            text: t('Drop diagrams, API descriptions and screenshots for this test here.'),
          }}
        >
          {(uploads) => uploads.map((upload) => <UploadRow key={upload.id} upload={upload} />)}
        </Rows>
        {pages > 1 && (
          <Pagination
            aria-label={t('Pages of files')}
            count={pages}
            page={page}
            onChange={(_event, next) => setPage(next)}
            sx={{ p: 1.5, borderTop: 1, borderColor: 'divider' }}
          />
        )}
      </Section>
    </div>
  );
}
