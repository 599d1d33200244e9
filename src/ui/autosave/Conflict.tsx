import { Box, Button, Card, Typography } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { SourceView } from '../editor/SourceView';
import { WordDiff } from '../WordDiff';
import type { Autosaved } from './useAutosave';

interface ConflictProps<Values extends object, Field extends keyof Values & string> {
  form: Autosaved<Values>;
  field: Field;
  label: string;
  /** For a value that is not text. Such values cannot be combined. */
  describe?: (value: Values[Field]) => string;
}

const box = { border: 1, borderColor: 'divider', borderRadius: 1 };

/** Shows two changes to one field side by side, if there are two. */
export function Conflict<Values extends object, Field extends keyof Values & string>({
  form,
  field,
  label,
  describe,
}: ConflictProps<Values, Field>): ReactElement | undefined {
  const [combined, setCombined] = useState<string>();
  if (!(field in form.conflicts)) return undefined;
  const [mine, theirs] = [form.values[field], form.conflicts[field] as Values[Field]];
  const textOf = describe ?? String;
  const sides = [
    { title: 'Yours', button: 'Keep mine', value: mine, other: theirs },
    { title: 'Theirs, as saved', button: 'Keep theirs', value: theirs, other: mine },
  ];
  function settle(value: Values[Field]): void {
    setCombined(undefined);
    form.settle(field, value);
  }
  return (
    <Card
      component="section"
      aria-label={`Two versions of ${label}`}
      sx={{ p: 2, borderColor: 'warning.main', display: 'grid', gap: 1.5 }}
    >
      <Typography role="alert" variant="h3" component="p">
        Someone else changed “{label}” while you did
      </Typography>
      <Box
        sx={{
          display: 'grid',
          gap: 1.5,
          gridTemplateColumns: { xs: 'minmax(0, 1fr)', sm: 'repeat(2, minmax(0, 1fr))' },
        }}
      >
        {sides.map(({ title, button, value, other }) => (
          <Box
            key={title}
            sx={{
              ...box,
              p: 1.5,
              display: 'grid',
              gap: 1,
              gridTemplateRows: 'auto 1fr auto',
              '& del': { display: 'none' },
            }}
          >
            <strong>{title}</strong>
            <WordDiff before={textOf(other)} after={textOf(value)} />
            <Button variant="outlined" size="small" onClick={() => settle(value)}>
              {button}
            </Button>
          </Box>
        ))}
      </Box>
      {!describe && combined === undefined && (
        <Button onClick={() => setCombined(`${textOf(theirs)}\n\n${textOf(mine)}`)}>Combine the two</Button>
      )}
      {combined !== undefined && (
        <>
          <Box sx={box}>
            <SourceView label={`Combined ${label}`} value={combined} onChange={setCombined} />
          </Box>
          <Button variant="contained" onClick={() => settle(combined as Values[Field])}>
            Save the combined text
          </Button>
        </>
      )}
    </Card>
  );
}
