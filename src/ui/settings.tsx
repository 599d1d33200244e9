import { Alert, Box, Typography } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { AutocompleteInput } from 'react-admin';
import { useWatch } from 'react-hook-form';
import type { ApiRead, ReplyOf } from '@contract/api';
import { t } from '@contract/i18n';
import type { Address } from '../dataProvider/calls';
import { messageOf } from '../dataProvider/failure';
import { useRead } from '../dataProvider/hooks';
import { RowsSkeleton } from './Skeletons';

export function WithReply<Name extends ApiRead>({
  read,
  children,
  ...address
}: { read: Name; children: (reply: ReplyOf<Name>) => ReactNode } & Address<Name>): ReactElement {
  const { data, error, isFetchedAfterMount } = useRead(read, ...([address] as never));
  // A form reads its values once, so it must not open on a cached reply.
  if (data && isFetchedAfterMount) return <>{children(data)}</>;
  return error ? <Alert severity="error">{messageOf(error)}</Alert> : <RowsSkeleton />;
}

/** A line of a flush `Section`: what something is now, and the button that changes it. */
export function SettingRow({
  title,
  text,
  lead,
  children,
}: {
  title: string;
  text: ReactNode;
  lead?: ReactNode;
  children?: ReactNode;
}): ReactElement {
  const row = { display: 'flex', flexWrap: 'wrap', alignItems: 'center' };
  return (
    <Box
      role="group"
      aria-label={title}
      sx={{ ...row, gap: 2, p: 2, '& + &': { borderTop: 1, borderColor: 'divider' } }}
    >
      {lead}
      <Box sx={{ flex: '1 1 200px', minWidth: 0 }}>
        <Typography variant="h3">{title}</Typography>
        <Typography color="textSecondary">{text}</Typography>
      </Box>
      <Box sx={{ ...row, gap: 1 }}>{children}</Box>
    </Box>
  );
}

export function TimeZoneInput({ helperText }: { helperText: string }): ReactElement {
  const chosen = useWatch({ name: 'timeZone' }) as string | null;
  const zones = new Set(['UTC', ...Intl.supportedValuesOf('timeZone'), chosen || 'UTC']);
  return (
    <AutocompleteInput
      source="timeZone"
      label={t('Time zone')}
      choices={[...zones].map((id) => ({ id, name: id.replaceAll('_', ' ') }))}
      helperText={helperText}
    />
  );
}

export const PICTURE_TYPES = 'image/png,image/jpeg,image/webp,image/gif';
