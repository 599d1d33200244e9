import { Alert, Autocomplete, Box, Button, Stack, TextField, Typography } from '@mui/material';
import { useState, type ReactElement, type SubmitEvent } from 'react';
import { addDays, daysFrom } from '@contract/dates';
import { language, t } from '@contract/i18n';
import { sumOf } from '@contract/money';
import type { Timesheet } from '@contract/schemas/time';
import { useNotify } from 'react-admin';
import { dataProvider } from '../../dataProvider';
import { messageOf, notDone } from '../../dataProvider/failure';
import { useAll, useWrite } from '../../dataProvider/hooks';
import { useSession } from '../../state/session';
import { useDraft } from '../../ui/forms/drafts';

const WEEK = {
  display: 'grid',
  gap: { xs: 0.5, sm: 1 },
  gridTemplateColumns: 'repeat(7, minmax(0, 1fr))',
  textAlign: 'center',
};

interface Typed {
  /** By assessment and day. What is not here is as the sheet came. */
  hours: Record<string, string>;
  added: { assessmentId: string; name: string }[];
}

/** Takes `7.5`, `7,5` and `7:30`. */
function hoursIn(text: string): number {
  const [, whole = '', minutes] = /^(\d+):([0-5]\d)$/.exec(text.trim()) ?? [];
  if (minutes) return Number(whole) + Math.round(Number(minutes) / 0.6) / 100;
  return /^\d{0,2}([.,]\d{1,2})?$/.test(text.trim()) ? Number(text.replace(',', '.')) : NaN;
}

const isWrong = (hours = 0): boolean => Number.isNaN(hours) || hours > 24;

const dayName = (day: string, weekday: 'short' | 'long'): string =>
  new Date(day).toLocaleDateString(language(), { weekday, timeZone: 'UTC' });

function AddRow({ taken, onAdd }: { taken: string[]; onAdd: (row: Typed['added'][number]) => void }): ReactElement {
  const stage = ['scheduled', 'testing', 'draft', 'delivered', 'closed'];
  const [isWanted, setIsWanted] = useState(false);
  const { data = [] } = useAll(
    'assessments',
    { stage },
    { enabled: isWanted, sort: { field: 'startsOn', order: 'DESC' } },
  );
  const choices = data
    .filter(({ id, engineers }) => engineers && !taken.includes(id))
    .map(({ id, name, customer }) => ({ assessmentId: id, name: `${customer.name}: ${name}` }));
  return (
    <Autocomplete
      options={choices}
      value={null}
      blurOnSelect
      getOptionLabel={({ name }) => name}
      getOptionKey={({ assessmentId }) => assessmentId}
      onOpen={() => setIsWanted(true)}
      onChange={(_event, row) => row && onAdd(row)}
      renderInput={(params) => <TextField {...params} label={t('Add other work')} />}
    />
  );
}

export function Sheet({ sheet }: { sheet: Timesheet }): ReactElement {
  const { weekOf, user, stamp, daysOff, confirmedThrough } = sheet;
  const { today } = useSession().firm;
  const draft = useDraft<Typed>(`timesheet:${user.id}:${weekOf}`, { hours: {}, added: [] });
  const [typed, setTyped] = useState(draft.start);
  const [outcome, setOutcome] = useState<{ problem?: string; warnings?: string[] }>({});
  const [isSending, setIsSending] = useState(false);
  const write = useWrite();
  const notify = useNotify();

  const days = daysFrom(weekOf, addDays(weekOf, 6));
  const added = typed.added.filter((row) => !sheet.rows.some(({ assessmentId }) => assessmentId === row.assessmentId));
  const rows = [...sheet.rows, ...added.map((row) => ({ ...row, hours: days.map(() => 0), isLocked: false }))].map(
    (row) => {
      const texts = row.hours.map(
        (hours, day) => typed.hours[`${row.assessmentId} ${day}`] ?? (hours ? String(hours) : ''),
      );
      return { ...row, texts, hours: texts.map(hoursIn) };
    },
  );
  const total = Math.round(100 * sumOf(rows.flatMap(({ hours }) => hours.map((each) => each || 0)))) / 100;
  const isConfirmed =
    (confirmedThrough ?? '') >= (days.findLast((day) => day <= today) ?? weekOf) &&
    Object.keys(typed.hours).length === 0;

  function change(changes: Partial<Typed>): void {
    setTyped({ ...typed, ...changes });
    draft.keep({ ...typed, ...changes });
  }
  async function confirm(): Promise<void> {
    if (rows.some(({ hours }) => hours.some(isWrong)))
      throw new Error(t('Enter hours such as 8, 7.5 or 7:30, and at most 24 for a day.'));
    const open = rows.filter(({ isLocked }) => !isLocked).map(({ assessmentId, hours }) => ({ assessmentId, hours }));
    const { warnings } = await write(() =>
      dataProvider.call('POST /timesheet', { body: { weekOf, stamp, userId: user.id, rows: open } }),
    );
    draft.drop();
    setTyped({ hours: {}, added: [] });
    setOutcome({ warnings });
    notify(t('Week confirmed.'), { type: 'success' });
  }
  function onSubmit(event: SubmitEvent): void {
    event.preventDefault();
    setIsSending(true);
    confirm()
      .catch((error: unknown) =>
        setOutcome({ problem: notDone(error, 'saved', messageOf(error).replace(/^\S+: /, '')) }),
      )
      .finally(() => setIsSending(false));
  }

  return (
    <Stack component="form" spacing={2} noValidate onSubmit={onSubmit}>
      <Box sx={{ ...WEEK, typography: 'caption' }}>
        {days.map((day, index) => (
          <Box
            key={day}
            sx={{ fontWeight: day === today ? 700 : 400, color: daysOff[index] ? 'text.secondary' : undefined }}
          >
            {dayName(day, 'short')}
            <br />
            {Number(day.slice(8))}
          </Box>
        ))}
      </Box>
      {rows.length === 0 && <Typography color="textSecondary">{t('Nothing is booked in this week.')}</Typography>}
      {rows.map(({ assessmentId, name, texts, hours, isLocked }) => (
        <div key={assessmentId} role="group" aria-label={name}>
          <Typography sx={{ fontWeight: 600, mb: 0.5, overflowWrap: 'anywhere' }}>{name}</Typography>
          <Box sx={WEEK}>
            {days.map((day, index) => (
              <TextField
                key={day}
                value={texts[index]}
                error={isWrong(hours[index])}
                disabled={isLocked || day > today}
                onFocus={({ target }) => target.select()}
                onChange={({ target }) =>
                  change({ hours: { ...typed.hours, [`${assessmentId} ${index}`]: target.value } })
                }
                slotProps={{ htmlInput: { 'aria-label': dayName(day, 'long'), inputMode: 'decimal' } }}
                sx={{
                  '& input': { textAlign: 'center', px: 0 },
                  '& .MuiInputBase-root': daysOff[index] ? { bgcolor: 'background.default' } : {},
                }}
              />
            ))}
          </Box>
        </div>
      ))}
      <Typography variant="caption" color="textSecondary">
        {days
          .flatMap((day, index) =>
            daysOff[index] && !(index > 4 && daysOff[index] === 'Day off')
              ? `${dayName(day, 'long')}: ${daysOff[index]}`
              : [],
          )
          .join(' · ')}
      </Typography>
      <AddRow
        taken={rows.map(({ assessmentId }) => assessmentId)}
        onAdd={(row) => change({ added: [...typed.added, row] })}
      />
      {outcome.problem && <Alert severity="error">{outcome.problem}</Alert>}
      {outcome.warnings?.map((warning) => (
        <Alert key={warning} severity="warning">
          {warning}
        </Alert>
      ))}
      {weekOf <= today && (
        <Button type="submit" variant={isConfirmed ? 'outlined' : 'contained'} size="large" loading={isSending}>
          {isConfirmed ? t('Confirmed:') : t('Confirm')}{' '}
          {t('{count, plural, one {# hour} other {# hours}}', { count: total })}
        </Button>
      )}
    </Stack>
  );
}
