import type { ReactElement } from 'react';
import { formatInstant } from '@contract/dates';
import type { Device, DeviceLocation } from '@contract/schemas/account';
import { useRead } from '../../../dataProvider/hooks';
import { api } from '../../../dataProvider/http';
import { ActionButton } from '../../../ui/ActionButton';
import { Section } from '../../../ui/Section';
import { StatusChip } from '../../../ui/StatusChip';
import { SettingRow, WithReply } from '../parts';

export function Devices(): ReactElement {
  const locations = useRead<{ locations: DeviceLocation[] }>('users/me/sessions/locations').data?.locations;
  const placeOf = (id: string): string | null | undefined =>
    locations?.find(({ sessionId }) => sessionId === id)?.place;
  return (
    <Section title="Where you are signed in" flush>
      <WithReply<{ sessions: Device[] }> path="users/me/sessions">
        {({ sessions }) =>
          sessions.map(({ id, device, ip, lastActiveAt, isCurrent }) => (
            <SettingRow
              key={id}
              title={device}
              text={[placeOf(id), ip, `Last active ${formatInstant(lastActiveAt)}`].filter(Boolean).join(' · ')}
            >
              {isCurrent ? (
                <StatusChip label="This device" tone="success" />
              ) : (
                <ActionButton
                  label="Sign out"
                  action={() => api.delete(`users/me/sessions/${id}`)}
                  done="That device is signed out."
                />
              )}
            </SettingRow>
          ))
        }
      </WithReply>
    </Section>
  );
}
