import { Stack } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { t } from '@contract/i18n';
import { SCAN_COLUMNS } from '@contract/lifecycles/scans';
import type { CsvColumns, Scan } from '@contract/schemas/scans';
import { SEVERITIES, type Severity } from '@contract/severity';
import { dataProvider } from '../../dataProvider';
import { ActionButton } from '../../ui/ActionButton';
import { MAIN } from '../../ui/forms/FormDialog';
import { ColumnMatcher } from '../../ui/import/ColumnMatcher';
import { Questions, type Answers } from '../../ui/import/Questions';
import { Section } from '../../ui/Section';

function likelyMapping(columns: CsvColumns): Record<string, number> {
  const headers = columns.map(({ header }) => header.toLowerCase().replace(/[^a-z]/g, ''));
  const found = SCAN_COLUMNS.flatMap(({ name, aliases }) => {
    const header = [name.toLowerCase(), ...aliases].find((each) => headers.includes(each));
    return header ? [[name, headers.indexOf(header)] as const] : [];
  });
  return Object.fromEntries(found);
}

export function MatchColumns({ scan, columns }: { scan: Scan; columns: CsvColumns }): ReactElement {
  const [mapping, setMapping] = useState<Record<string, number>>(() => scan.mapping ?? likelyMapping(columns));
  const [answers, setAnswers] = useState<Answers>({});
  const severities = (answers.severity ?? {}) as Record<string, Severity>;
  const unclear = mapping.severity === scan.mapping?.severity ? scan.unclearSeverities : [];
  const isSettled = mapping.title !== undefined && unclear.every((value) => Object.hasOwn(severities, value));
  return (
    <Section title={t('What do the columns hold?')}>
      <Stack spacing={2} sx={{ alignItems: 'flex-end', '& > div': { width: 1 } }}>
        <ColumnMatcher
          report={{ fields: [...SCAN_COLUMNS], columns, mapping }}
          disabled={false}
          onChange={setMapping}
        />
        <Questions
          questions={unclear.map((value) => ({ field: 'severity', value, choices: [...SEVERITIES] }))}
          answers={answers}
          onChange={setAnswers}
        />
        <ActionButton
          label={t('Import')}
          button={{ ...MAIN, disabled: !isSettled }}
          action={() => dataProvider.call('POST /scans/:id/columns', { id: scan.id, body: { mapping, severities } })}
        />
      </Stack>
    </Section>
  );
}
