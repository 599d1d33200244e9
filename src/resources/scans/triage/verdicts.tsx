import { Button } from '@mui/material';
import type { ReactElement } from 'react';
import { useNotify } from 'react-admin';
import type { Selection } from '@contract/schemas/scans';
import { countOf } from '@contract/text';
import { dataProvider } from '../../../dataProvider';
import { useAction } from '../../../ui/ActionButton';

const WARNINGS_SHOWN = 4;

export type Verdict = 'promote' | 'dismiss' | 'undo';

export interface Judge {
  isRunning: boolean;
  decide(verdict: Verdict, selection: Partial<Selection>, onDone?: () => void): void;
}

export function useJudge(scanId: string, assessmentId: string | undefined): Judge {
  const { isRunning, run } = useAction();
  const notify = useNotify();

  async function carryOut(
    verdict: Verdict,
    selection: Partial<Selection>,
  ): Promise<{ done: string; warnings?: string[] }> {
    if (verdict !== 'promote') {
      const { count } = await dataProvider.call(`POST /scans/:id/${verdict}`, { id: scanId, body: selection });
      return { done: `${countOf(count, 'observation')} ${verdict === 'undo' ? 'put back' : 'dismissed'}.` };
    }
    if (!assessmentId) throw new Error('Start testing on one of this project’s assessments first.');
    const { findings, warnings } = await dataProvider.call('POST /scans/:id/promote', {
      id: scanId,
      body: { ...selection, assessmentId },
    });
    return { done: `Promoted to ${countOf(findings.length, 'finding')}.`, warnings };
  }

  return {
    isRunning,
    decide: (verdict, selection, onDone) =>
      run(async () => {
        const { done, warnings = [] } = await carryOut(verdict, selection);
        const more = warnings.length - WARNINGS_SHOWN;
        const text = [
          done,
          ...warnings.slice(0, WARNINGS_SHOWN),
          ...(more > 0 ? [`Check ${countOf(more, 'more rating')}.`] : []),
        ];
        notify(text.join(' '), warnings.length > 0 ? { type: 'warning', autoHideDuration: null } : { type: 'success' });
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
