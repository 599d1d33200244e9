import type { ReactElement } from 'react';
import { formatInstant } from '@contract/dates';
import { t } from '@contract/i18n';
import { useDeleteRecord, useRead } from '../../../dataProvider/hooks';
import { ActionButton } from '../../../ui/ActionButton';
import { Section } from '../../../ui/Section';
import { SettingRow, WithReply } from '../../../ui/settings';
import { StatusChip } from '../../../ui/StatusChip';

export function Devices(): ReactElement {
  const remove = useDeleteRecord('users/me/sessions');
  const locations = useRead('GET /users/me/sessions/locations').data?.locations;
  const placeOf = (id: string): string | null | undefined =>
    locations?.find(({ sessionId }) => sessionId === id)?.place;
  return (
    <Section title={t('Where you are signed in')} flush>
      <WithReply read="GET /users/me/sessions">
        {({ sessions }) =>
          sessions.map(({ id, device, ip, lastActiveAt, isCurrent }) => (
            <SettingRow
              key={id}
              title={device}
              text={[placeOf(id), ip, t('Last active {lastActiveAt}', { lastActiveAt: formatInstant(lastActiveAt) })]
                .filter(Boolean)
                .join(' · ')}
            >
              {isCurrent ? (
                <StatusChip label={t('This device')} tone="success" />
              ) : (
                <ActionButton label={t('Sign out')} action={() => remove(id)} done={t('That device is signed out.')} />
              )}
            </SettingRow>
          ))
        }
      </WithReply>
    </Section>
  );
}
