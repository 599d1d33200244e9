import { Button } from '@mui/material';
import type { ReactElement } from 'react';
import { useNotify } from 'react-admin';
import type { Selection } from '@contract/schemas/scans';
import { countOf } from '@contract/text';
import { api } from '../../../dataProvider/http';
import { useAction } from '../../../ui/ActionButton';

export type Verdict = 'promote' | 'dismiss' | 'undo';

export interface Judge {
  isRunning: boolean;
  decide(verdict: Verdict, selection: Partial<Selection>, onDone?: () => void): void;
}

export function useJudge(scanId: string, assessmentId: string | undefined): Judge {
  const { isRunning, run } = useAction();
  const notify = useNotify();
  return {
    isRunning,
    decide: (verdict, selection, onDone) =>
      run(async () => {
        if (verdict === 'promote' && !assessmentId)
          throw new Error('Start testing on one of this project’s assessments first.');
        const { findings, count = 0 } = await api.post<{ findings?: unknown[]; count?: number }>(
          `scans/${scanId}/${verdict}`,
          { ...selection, assessmentId },
        );
        const done = findings
          ? `Promoted to ${countOf(findings.length, 'finding')}.`
          : `${countOf(count, 'observation')} ${verdict === 'undo' ? 'put back' : 'dismissed'}.`;
        notify(done, { type: 'success' });
        onDone?.();
      }),
  };
}

export function VerdictButtons({
  judge,
  isDisabled = false,
  canUndo = true,
  onPick,
}: {
  judge: Judge;
  isDisabled?: boolean;
  canUndo?: boolean;
  onPick: (verdict: Verdict) => void;
}): ReactElement {
  const props = { size: 'small', disabled: isDisabled || judge.isRunning } as const;
  return (
    <>
      <Button {...props} disabled={props.disabled || !canUndo} onClick={() => onPick('undo')}>
        Undo
      </Button>
      <Button {...props} variant="outlined" onClick={() => onPick('dismiss')}>
        Dismiss
      </Button>
      <Button {...props} variant="contained" onClick={() => onPick('promote')}>
        Promote
      </Button>
    </>
  );
}
