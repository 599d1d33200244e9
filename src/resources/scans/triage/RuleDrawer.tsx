import CloseIcon from '@mui/icons-material/CloseOutlined';
import ExpandIcon from '@mui/icons-material/ExpandMoreOutlined';
import {
  Accordion,
  AccordionDetails,
  AccordionSummary,
  Box,
  Drawer,
  IconButton,
  Stack,
  Typography,
} from '@mui/material';
import type { ReactElement } from 'react';
import { ListBase, Pagination, useListContext } from 'react-admin';
import { useNavigate } from 'react-router-dom';
import { t } from '@contract/i18n';
import { OBSERVATION_CHANGE_LABELS, OBSERVATION_STATUS_LABELS } from '@contract/lifecycles/scans';
import type { Observation } from '@contract/schemas/scans';
import { locationName, showControls } from '@contract/text';
import { Identity } from '../../../ui/Identity';
import { RowsSkeleton } from '../../../ui/Skeletons';
import { StatusChip } from '../../../ui/StatusChip';
import { VerdictButtons, type Judge } from './verdicts';

const PAGE_ROWS = 25;

function Passage({
  label,
  text,
  isCode = false,
}: {
  label: string;
  text: string;
  isCode?: boolean;
}): ReactElement | null {
  if (!text) return null;
  const code = {
    m: 0,
    p: 1.5,
    maxHeight: 280,
    overflow: 'auto',
    fontSize: 12,
    borderRadius: 1,
    bgcolor: 'background.default',
  };
  return (
    <div>
      <Typography variant="h3" sx={{ mb: 0.5 }}>
        {label}
      </Typography>
      <Box
        component={isCode ? 'pre' : 'div'}
        tabIndex={isCode ? 0 : undefined}
        sx={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere', ...(isCode && code) }}
      >
        {showControls(text)}
      </Box>
    </div>
  );
}

function Sighting({
  observation,
  judge,
  isFirst,
}: {
  observation: Observation;
  judge: Judge;
  isFirst: boolean;
}): ReactElement {
  const { id, host, place, status, change, inScope } = observation;
  return (
    <Accordion
      disableGutters
      square
      elevation={0}
      defaultExpanded={isFirst}
      slotProps={{ transition: { unmountOnExit: true } }}
      sx={{ borderTop: 1, borderColor: 'divider', '&::before': { display: 'none' } }}
    >
      <AccordionSummary
        expandIcon={<ExpandIcon />}
        sx={{ '& .MuiAccordionSummary-content': { flexWrap: 'wrap', alignItems: 'center', gap: 1 } }}
      >
        <Identity
          name={locationName(host, place) || t('No location')}
          details={[OBSERVATION_STATUS_LABELS[status], OBSERVATION_CHANGE_LABELS[change]]}
        />
        {!inScope && <StatusChip label={t('Outside the scope')} tone="warning" />}
      </AccordionSummary>
      <AccordionDetails>
        <Stack spacing={1.5}>
          <Passage label={t('Evidence')} text={observation.evidence} isCode />
          <Passage label={t('Request::http')} text={observation.request} isCode />
          <Passage label={t('Response')} text={observation.response} isCode />
          <Box sx={{ display: 'flex', justifyContent: 'flex-end', gap: 1 }}>
            <VerdictButtons
              judge={judge}
              canUndo={status !== 'new'}
              onPick={(verdict) => judge.decide(verdict, { observationIds: [id] })}
            />
          </Box>
        </Stack>
      </AccordionDetails>
    </Accordion>
  );
}

function RuleDetails({ judge, onClose }: { judge: Judge; onClose: () => void }): ReactElement {
  const { data, total = 0 } = useListContext<Observation>();
  const first = data?.[0];
  return (
    <>
      <Box sx={{ display: 'flex', alignItems: 'flex-start', gap: 1, p: 2 }}>
        <Typography variant="h6" component="h2" sx={{ flex: 1, overflowWrap: 'anywhere' }}>
          {first?.title ?? (data && t('No observations match'))}
        </Typography>
        <IconButton aria-label={t('Close')} size="small" onClick={onClose}>
          <CloseIcon />
        </IconButton>
      </Box>
      {!data && <RowsSkeleton />}
      {first && (
        <Stack spacing={2} sx={{ px: 2, pb: 2 }}>
          <Passage label={t('Description')} text={first.description} />
          <Passage label={t('Remediation')} text={first.remediation} />
          <Passage label={t('References')} text={first.references.slice(0, 10).join('\n')} />
        </Stack>
      )}
      {data?.map((observation, index) => (
        <Sighting key={observation.id} observation={observation} judge={judge} isFirst={index === 0} />
      ))}
      {total > PAGE_ROWS && <Pagination rowsPerPageOptions={[]} sx={{ flex: 'none' }} />}
    </>
  );
}

interface RuleDrawerProps {
  scanId: string;
  ruleId: string | null;
  filter: object;
  judge: Judge;
  closeTo: string;
}

/** One rule's observations. It is opened by the address, so that a reload and Back work. */
export function RuleDrawer({ scanId, ruleId, filter, judge, closeTo }: RuleDrawerProps): ReactElement {
  const navigate = useNavigate();
  const close = (): void => void navigate(closeTo, { replace: true });
  return (
    <Drawer
      anchor="right"
      open={ruleId !== null}
      onClose={close}
      slotProps={{ paper: { 'aria-label': t('Rule'), sx: { width: 560, maxWidth: '100%' } } }}
    >
      {ruleId !== null && (
        <ListBase
          resource={`scans/${scanId}/observations`}
          filter={{ ...filter, ruleId }}
          sort={{ field: 'host', order: 'ASC' }}
          perPage={PAGE_ROWS}
          disableSyncWithLocation
          storeKey={false}
        >
          <RuleDetails judge={judge} onClose={close} />
        </ListBase>
      )}
    </Drawer>
  );
}
