import { Box } from '@mui/material';
import { atom, useAtomValue, useSetAtom } from 'jotai';
import { useEffect, type ReactElement } from 'react';
import { t } from '@contract/i18n';
import type { Writer } from '@contract/shared-documents';
import { listOf } from '@contract/text';
import { useDocument } from '../../editor/shared/WithShared';
import type { Place } from '../../shared/desk-places';
import { useSession } from '../../state/session';
import { StatusChip } from '../../ui/StatusChip';

interface Colleague {
  user: Writer;
  at: Place;
}

const colleaguesAtom = atom<Colleague[]>([]);
const distinct = (colleagues: Colleague[]): Writer[] => [
  ...new Map(colleagues.map(({ user }) => [user.id, user])).values(),
];

/** The field that holds an element, read from the `keyOf` that a desk gives each field as its id. */
function placeOf(element: EventTarget | null): Place | undefined {
  const id = element instanceof Element ? element.closest('[id^=field-]')?.id : undefined;
  const [, owner, field] = /^field-(report|[\da-f-]{36})-(.+)$/.exec(id ?? '') ?? [];
  return owner ? { findingId: owner === 'report' ? null : owner, field } : undefined;
}

/** Tells the others in a report where this person is, and names those on the same page. */
export function Presence({ assessmentId, findingId }: { assessmentId: string; findingId?: string }): ReactElement {
  const awareness = useDocument(`report:${assessmentId}`)?.presence.awareness;
  const ownId = useSession().user.id;
  const setColleagues = useSetAtom(colleaguesAtom);
  useEffect(() => {
    if (!awareness) return undefined;
    let known = '';
    function hear(): void {
      const states = [...(awareness?.getStates() ?? [])].filter(([id]) => id !== awareness?.clientID);
      const others = states.flatMap(([, state]) => {
        const { user, at } = state as Partial<Colleague>;
        return user && at && user.id !== ownId ? { user, at } : [];
      });
      if (JSON.stringify(others) !== known) setColleagues(others);
      known = JSON.stringify(others);
    }
    function move({ target }: FocusEvent): void {
      const at = placeOf(target);
      if (at) awareness?.setLocalStateField('at', at);
    }
    awareness.setLocalStateField('at', { findingId: findingId ?? null });
    awareness.on('change', hear);
    document.addEventListener('focusin', move);
    hear();
    return () => {
      document.removeEventListener('focusin', move);
      awareness.off('change', hear);
      awareness.setLocalStateField('at', null);
      setColleagues([]);
    };
  }, [awareness, findingId, ownId, setColleagues]);

  const here = distinct(useAtomValue(colleaguesAtom).filter(({ at }) => !findingId || at.findingId === findingId));
  return (
    <span role="status">
      {here.length > 0 && (
        <StatusChip tone="info" label={t('Also here: {here}', { here: listOf(here.map(({ name }) => name)) })} />
      )}
    </span>
  );
}

/** For a line of the outline: who is in this finding, or in this section. */
export function WhoIsIn({ findingId, sectionKey }: { findingId?: string; sectionKey?: string }): ReactElement[] {
  const isIn = ({ at }: Colleague): boolean =>
    findingId ? at.findingId === findingId : !at.findingId && [sectionKey, `section.${sectionKey}`].includes(at.field);
  return distinct(useAtomValue(colleaguesAtom).filter(isIn)).map(({ id, name, color }) => (
    <Box
      key={id}
      component="span"
      role="img"
      title={name}
      aria-label={t('{name} is here', { name })}
      sx={{
        flex: 'none',
        px: 0.625,
        ml: 0.5,
        borderRadius: 2,
        fontSize: 10,
        fontWeight: 700,
        lineHeight: '18px',
        color: '#fff',
        bgcolor: color,
      }}
    >
      {name
        .match(/(?<!\S)\p{L}/gu)
        ?.slice(0, 2)
        .join('')}
    </Box>
  ));
}
