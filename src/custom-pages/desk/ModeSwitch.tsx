import { ToggleButton, ToggleButtonGroup } from '@mui/material';
import { atom, useAtom, useSetAtom } from 'jotai';
import { useLayoutEffect, type ReactElement } from 'react';
import { t } from '@contract/i18n';
import { TEAM } from '@contract/roles';
import { suggesterAtom } from '../../editor/shared/form';
import { useActsAs, useSession } from '../../state/session';

type Mode = 'editing' | 'suggesting';
const chosenAtom = atom<{ userId: string; mode: Mode } | undefined>(undefined);

/** A proofreader suggests and the team edits, until they choose otherwise. */
export function ModeSwitch(): ReactElement {
  const { id: userId, name } = useSession().user;
  const usual: Mode = useActsAs()(...TEAM) ? 'editing' : 'suggesting';
  const [chosen, setChosen] = useAtom(chosenAtom);
  const mode = chosen?.userId === userId ? chosen.mode : usual;
  const setSuggester = useSetAtom(suggesterAtom);
  useLayoutEffect(() => {
    setSuggester(mode === 'suggesting' ? { author: name } : undefined);
    return () => setSuggester(undefined);
  }, [mode, name, setSuggester]);
  return (
    <ToggleButtonGroup
      exclusive
      size="small"
      aria-label={t('How your typing counts')}
      value={mode}
      onChange={(_event, next: Mode | null) => next && setChosen({ userId, mode: next })}
      sx={{ '& button': { py: 0.125, px: 1, fontSize: 12, textTransform: 'none' } }}
    >
      <ToggleButton value="editing">{t('Editing')}</ToggleButton>
      <ToggleButton value="suggesting">{t('Suggesting')}</ToggleButton>
    </ToggleButtonGroup>
  );
}
