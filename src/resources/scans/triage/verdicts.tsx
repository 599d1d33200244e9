import { Button } from '@mui/material';
import type { ReactElement } from 'react';
import { useNotify } from 'react-admin';
import { t } from '@contract/i18n';
import type { Selection } from '@contract/schemas/scans';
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
      return {
        done:
          verdict === 'undo'
            ? t('{count, plural, one {# observation} other {# observations}} put back.', { count })
            : t('{count, plural, one {# observation} other {# observations}} dismissed.', { count }),
      };
    }
    if (!assessmentId) throw new Error(t('Start testing on one of this project’s assessments first.'));
    const { findings, warnings } = await dataProvider.call('POST /scans/:id/promote', {
      id: scanId,
      body: { ...selection, assessmentId },
    });
    return {
      done: t('Promoted to {count, plural, one {# finding} other {# findings}}.', { count: findings.length }),
      warnings,
    };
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
          ...(more > 0 ? [t('Check {more, plural, one {# more rating} other {# more ratings}}.', { more })] : []),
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
        {t('Undo')}
      </Button>
      <Button {...props} variant="outlined" onClick={() => onPick('dismiss')}>
        {t('Dismiss')}
      </Button>
      <Button {...props} variant="contained" onClick={() => onPick('promote')}>
        {t('Promote')}
      </Button>
    </>
  );
}
