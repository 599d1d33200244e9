import AiIcon from '@mui/icons-material/AutoAwesomeOutlined';
import { Box, Button } from '@mui/material';
import { lazy, Suspense, useState, type ReactElement, type ReactNode } from 'react';
import { t } from '@contract/i18n';
import { ToolButton } from '../../../editor/ToolButton';
import type { FindingDialogProps } from './DraftDialog';
import type { TextDialogProps } from './TextDialog';

const TextDialog = lazy(() => import('./TextDialog'));
const DraftDialog = lazy(() => import('./DraftDialog'));
const RatingDialog = lazy(() => import('./RatingDialog'));
const ProofreadDialog = lazy(() => import('./ProofreadDialog'));

export function AiAction({ readOnly, ...props }: Omit<TextDialogProps, 'onClose'> & { readOnly: boolean }): ReactNode {
  const [isOpen, setIsOpen] = useState(false);
  return (
    !readOnly && (
      <>
        <ToolButton label={t('AI help')} icon={AiIcon} onClick={() => setIsOpen(true)} />
        <Suspense>{isOpen && <TextDialog {...props} onClose={() => setIsOpen(false)} />}</Suspense>
      </>
    )
  );
}

interface OpenerProps {
  label: string;
  size?: 'small';
  dialog: (onClose: () => void) => ReactElement;
}

function Opener({ label, size, dialog }: OpenerProps): ReactElement {
  const [isOpen, setIsOpen] = useState(false);
  return (
    <>
      <Button size={size} startIcon={<AiIcon />} onClick={() => setIsOpen(true)}>
        {label}
      </Button>
      <Suspense>{isOpen && dialog(() => setIsOpen(false))}</Suspense>
    </>
  );
}

export function FindingAiButtons(props: Omit<FindingDialogProps, 'onClose'>): ReactElement {
  return (
    <Box sx={{ display: 'flex', flexWrap: 'wrap', gap: 1 }}>
      <Opener
        size="small"
        label={t('Draft from notes')}
        dialog={(onClose) => <DraftDialog {...props} onClose={onClose} />}
      />
      <Opener
        size="small"
        label={t('Suggest CWE and vector')}
        dialog={(onClose) => <RatingDialog {...props} onClose={onClose} />}
      />
    </Box>
  );
}

export function ProofreadButton({ assessmentId }: { assessmentId: string }): ReactElement {
  return (
    <Opener label={t('Proofread with AI')} dialog={(onClose) => <ProofreadDialog {...{ assessmentId, onClose }} />} />
  );
}
