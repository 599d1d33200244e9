import { Alert, Box, Button, Checkbox, FormControlLabel, MenuItem, Stack, TextField, Typography } from '@mui/material';
import { useState, type ReactElement, type SubmitEvent } from 'react';
import { t } from '@contract/i18n';
import { answerProblem } from '@contract/pricing';
import type { Answer } from '@contract/schemas/catalog';
import type { AskableService, AskedQuestion, RequestInput } from '@contract/schemas/requests';
import { ApiFailure, notDone } from '../dataProvider/failure';

// A prospect fills this in without an account, so it does without react-admin's forms.

export interface RequestValues {
  serviceIds: string[];
  /** By the question's id, or by the name of another field, as typed. */
  typed: Record<string, string>;
}

interface RequestFormProps {
  services: AskableService[];
  /** Where the typing is kept until it is sent. */
  draft: { start: RequestValues; keep(values: RequestValues): void; drop(): void };
  asksName?: boolean;
  submit: (request: RequestInput, name: string) => Promise<unknown>;
}

const YES_OR_NO = [
  { value: 'true', label: t('Yes') },
  { value: 'false', label: t('No') },
];

function answerTo({ type }: AskedQuestion, typed = ''): Answer | null {
  if (typed.trim() === '') return null;
  // What is no number is sent as it is, and refused in words.
  if (type === 'number')
    return /^\s*(\d+|\d{1,3}(,\d{3})+)\s*$/.test(typed) ? Number(typed.replaceAll(',', '')) : typed;
  return type === 'boolean' ? typed === 'true' : typed;
}

export function RequestForm({ services, draft, asksName = false, submit }: RequestFormProps): ReactElement {
  const [values, setValues] = useState(draft.start);
  const [problems, setProblems] = useState<Record<string, string | undefined>>({});
  const [failure, setFailure] = useState<string>();
  const [isSending, setIsSending] = useState(false);
  const { serviceIds, typed } = values;
  const chosen = services.filter(({ id }) => serviceIds.includes(id));

  function change(changes: Partial<RequestValues>): void {
    setValues({ ...values, ...changes });
    draft.keep({ ...values, ...changes });
  }
  const field = (name: string, help?: string) => ({
    value: typed[name] ?? '',
    onChange: ({ target }: { target: { value: string } }) => {
      change({ typed: { ...typed, [name]: target.value } });
      setProblems({ ...problems, [name]: undefined });
    },
    error: problems[name] !== undefined,
    helperText: problems[name] ?? help,
  });
  function refuse(found: Record<string, string | undefined>, summary: string): void {
    // The server names an answer by its path, which ends in its question's id.
    setProblems(
      Object.fromEntries(Object.entries(found).map(([path, problem]) => [path.split('.').at(-1) ?? '', problem])),
    );
    setFailure(summary);
  }
  function send(event: SubmitEvent): void {
    event.preventDefault();
    const asked = chosen.flatMap(({ questions }) => questions);
    const found = Object.fromEntries(
      asked.map((each) => [each.id, answerProblem(each, answerTo(each, typed[each.id]))]),
    );
    const faulty = asked.find(({ id }) => found[id]);
    if (faulty) {
      document.getElementById(faulty.id)?.scrollIntoView({ block: 'center' });
      return refuse(found, t('Not sent. Check “{text}”', { text: faulty.text }));
    }
    const lines = chosen.map(({ id, questions }) => ({
      serviceId: id,
      answers: Object.fromEntries(questions.map((each) => [each.id, answerTo(each, typed[each.id])])),
    }));
    const { name = '', targets = '', note = '', earliestOn, latestOn } = typed;
    setIsSending(true);
    submit({ lines, targets, note, earliestOn: earliestOn || null, latestOn: latestOn || null }, name)
      .then(() => draft.drop())
      .catch((error: unknown) => {
        const fields = (error instanceof ApiFailure && error.body.fields) || {};
        refuse(fields, notDone(error, 'sent', [...new Set(Object.values(fields))].join(' ') || undefined));
      })
      .finally(() => setIsSending(false));
  }

  return (
    <Stack component="form" spacing={2.5} noValidate onSubmit={send}>
      <Typography variant="h2">{t('What should be tested?')}</Typography>
      {services.map(({ id, name, description, questions }) => (
        <Box key={id} role="group" aria-label={name} sx={{ '&&': { mt: 1 } }}>
          <FormControlLabel
            label={<strong>{name}</strong>}
            control={
              <Checkbox
                checked={serviceIds.includes(id)}
                onChange={(_event, isOn) =>
                  change({ serviceIds: isOn ? [...serviceIds, id] : serviceIds.filter((each) => each !== id) })
                }
              />
            }
          />
          <Stack spacing={1} sx={{ pl: 4 }}>
            <Typography color="textSecondary" sx={{ mt: -1 }}>
              {description}
            </Typography>
            {serviceIds.includes(id) &&
              questions.map(({ id: key, text, help, type, required, choices }) => (
                <div key={key}>
                  <Typography id={key} sx={{ mt: 1, mb: 0.5 }}>
                    {text}
                    {!required && ` ${t('(optional)')}`}
                  </Typography>
                  <TextField
                    {...field(key, help)}
                    select={type === 'choice' || type === 'boolean'}
                    multiline={type === 'text'}
                    slotProps={{
                      select: { labelId: key },
                      htmlInput: { 'aria-labelledby': key, inputMode: type === 'number' ? 'numeric' : undefined },
                    }}
                  >
                    {(type === 'boolean' ? YES_OR_NO : choices).map(({ value, label }) => (
                      <MenuItem key={value} value={value}>
                        {label}
                      </MenuItem>
                    ))}
                  </TextField>
                </div>
              ))}
          </Stack>
        </Box>
      ))}
      <Typography variant="h2">{t('Where and when?')}</Typography>
      <TextField
        label={t('Targets')}
        multiline
        minRows={2}
        {...field('targets', t('Hosts, ranges and URLs, one a line. No passwords.'))}
      />
      <Stack direction={{ xs: 'column', sm: 'row' }} spacing={2}>
        <TextField
          label={t('Earliest start')}
          type="date"
          slotProps={{ inputLabel: { shrink: true } }}
          {...field('earliestOn')}
        />
        <TextField
          label={t('Needed by')}
          type="date"
          slotProps={{ inputLabel: { shrink: true } }}
          {...field('latestOn')}
        />
      </Stack>
      <TextField label={t('Anything else')} multiline minRows={2} {...field('note')} />
      {asksName && <TextField label={t('Your name')} required autoComplete="name" {...field('name')} />}
      {failure && <Alert severity="error">{failure}</Alert>}
      <Button type="submit" variant="contained" size="large" loading={isSending}>
        {t('Send request')}
      </Button>
    </Stack>
  );
}
