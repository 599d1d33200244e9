import { Box, Button, ListItemText, Menu, MenuItem, Stack, Typography } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { DataTable } from 'react-admin';
import { formatInstant } from '@contract/dates';
import { t } from '@contract/i18n';
import { FILE_FORMAT_LABELS, VARIANT_LABELS } from '@contract/labels';
import { FIXERS } from '@contract/lifecycles/findings';
import type { Assessment } from '@contract/schemas/assessments';
import { ATTESTERS, FURTHER_VARIANTS, VARIANT_FORMATS, type FurtherDocument } from '@contract/schemas/files';
import { dataProvider } from '../../dataProvider';
import { useAll } from '../../dataProvider/hooks';
import { useActsAs } from '../../state/session';
import { useAction } from '../../ui/ActionButton';
import { CopyBox } from '../../ui/CopyBox';
import { dayOf, formatSize } from '../../ui/format';
import { FormDialog } from '../../ui/forms/FormDialog';
import { Identity } from '../../ui/Identity';
import { RecordTable } from '../../ui/lists/RecordTable';
import { RelatedList } from '../../ui/lists/RelatedList';
import { QUIET } from '../../ui/MoreActions';
import { EvidencePack } from './EvidencePack';
import { isRendering, RenderedFile, RenderProblems } from './RenderedFile';

const Column = DataTable.Col<FurtherDocument>;
const PURPOSES = {
  summary: t('The results without the technical detail'),
  retest: t('Each retested finding, before and after'),
  tracker: t('One row for each finding, as it stands today'),
  export: t('The report and its present state, for programs'),
};

function MakeDocument({ id }: { id: string }): ReactElement {
  const [anchor, setAnchor] = useState<HTMLElement | null>(null);
  const { isRunning, run } = useAction();
  return (
    <>
      <Button
        variant="outlined"
        aria-haspopup="menu"
        loading={isRunning}
        onClick={({ currentTarget }) => setAnchor(currentTarget)}
      >
        {t('Make a document')}
      </Button>
      <Menu anchorEl={anchor} open={anchor !== null} onClose={() => setAnchor(null)}>
        {FURTHER_VARIANTS.filter((variant) => variant !== 'attestation').flatMap((variant) =>
          VARIANT_FORMATS[variant].map((format, index) => (
            <MenuItem
              key={variant + format}
              divider={variant !== 'export' && index === VARIANT_FORMATS[variant].length - 1}
              sx={{ whiteSpace: 'normal' }}
              onClick={() => {
                setAnchor(null);
                run(() => dataProvider.call('POST /assessments/:id/documents', { id, body: { variant, format } }));
              }}
            >
              <ListItemText
                primary={t('{variant} as {format}', {
                  variant: VARIANT_LABELS[variant],
                  format: FILE_FORMAT_LABELS[format],
                })}
                secondary={index === 0 && PURPOSES[variant]}
              />
            </MenuItem>
          )),
        )}
      </Menu>
    </>
  );
}

function IssueLetter({ id }: { id: string }): ReactElement {
  return (
    <FormDialog
      label={t('Letter for an auditor')}
      title={t('Issue a letter of attestation')}
      text={t(
        'One page that says who was tested, when and on which targets, and nothing of the findings. Its link lets anyone confirm that it is genuine, until you revoke it.',
      )}
      submitLabel={t('Issue the letter')}
      submit={() =>
        dataProvider.call('POST /assessments/:id/documents', { id, body: { variant: 'attestation', format: 'pdf' } })
      }
      done={t('The letter will be under Other documents in a moment.')}
    />
  );
}

function About({ document }: { document: FurtherDocument }): ReactElement {
  const { variant, createdAt, createdBy, size, edition, superseded, checkPath, revokedAt, status } = document;
  const source = superseded
    ? t('From version {edition}, since corrected', { edition })
    : t('From version {edition}', { edition });
  return (
    <>
      <Identity
        name={VARIANT_LABELS[variant]}
        details={[formatInstant(createdAt), createdBy?.name, source, size !== null && formatSize(size)]}
      />
      {revokedAt && (
        <Typography color="error">{t('Revoked on {revokedAt}', { revokedAt: dayOf(revokedAt) })}</Typography>
      )}
      {checkPath && !revokedAt && status === 'done' && (
        <Box sx={{ mt: 1 }}>
          <CopyBox text={location.origin + checkPath} />
        </Box>
      )}
      <RenderProblems file={document} />
    </>
  );
}

/** Shown to the team and the customer's own people, once a report has been approved. */
export function FurtherDocuments({
  assessment: { id, credentialCount },
}: {
  assessment: Assessment;
}): ReactElement | false {
  const isInside = useActsAs()(...FIXERS) && typeof credentialCount === 'number';
  const mayAttest = useActsAs()(...ATTESTERS);
  const { total = 0 } = useAll(`assessments/${id}/reports`, { kind: 'final' }, { enabled: isInside });
  return (
    total > 0 && (
      <RelatedList
        title={t('Other documents')}
        resource={`assessments/${id}/documents`}
        perPage={10}
        isBusy={isRendering}
        actions={
          <>
            <EvidencePack id={id} />
            {mayAttest && <IssueLetter id={id} />}
            <MakeDocument id={id} />
          </>
        }
      >
        <RecordTable
          empty={{
            title: t('No other documents yet'),
            text: t('Make a summary, a retest report, a tracker or a letter of attestation from the approved report.'),
          }}
        >
          <Column label={t('Document')} render={(document) => <About document={document} />} />
          <Column
            label={t('File')}
            align="right"
            render={(document) => (
              <Stack spacing={0.5} sx={{ alignItems: 'end' }}>
                <RenderedFile file={document} isQuiet={document.revokedAt !== null} />
                {document.can.includes('revoke') && (
                  <FormDialog
                    label={t('Revoke')}
                    title={t('Revoke this letter')}
                    button={QUIET}
                    isDestructive
                    text={t(
                      'Its link will tell anyone who opens it that the letter is revoked. This cannot be undone, but you can make a new letter.',
                    )}
                    submit={() => dataProvider.call('POST /documents/:id/revoke', { id: document.id })}
                    done={t('The letter is revoked.')}
                  />
                )}
              </Stack>
            )}
          />
        </RecordTable>
      </RelatedList>
    )
  );
}
