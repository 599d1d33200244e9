import { Box, Stack, Table, TableBody, TableCell, TableHead, TableRow, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { NumberInput, RadioButtonGroupInput } from 'react-admin';
import { t } from '@contract/i18n';
import { CRITICALITIES } from '@contract/schemas/assets';
import type { Deadlines } from '@contract/schemas/deadlines';
import { SEVERITY_LABELS } from '@contract/severity';
import { inSentence } from '@contract/text';
import { valueLabel } from '@contract/words/values';
import { dataProvider } from '../../dataProvider';
import { FormDialog, MAIN } from '../../ui/forms/FormDialog';
import { REQUIRED } from '../../ui/forms/inputs';
import { Section } from '../../ui/Section';
import { WithReply } from '../../ui/settings';

const DUE = ['critical', 'high', 'medium', 'low'] as const;
const KINDS = CRITICALITIES.toReversed();
const assetsOf = (criticality: string): string =>
  t('Asset criticality: {criticality}', { criticality: inSentence(valueLabel(criticality)) });

function DaysInputs({ title, prefix = '' }: { title: string; prefix?: string }): ReactElement {
  return (
    <Box role="group" aria-label={title}>
      <Typography variant="h3" sx={{ mb: 1 }}>
        {title}
      </Typography>
      <Box
        sx={{
          display: 'grid',
          gridTemplateColumns: { xs: 'repeat(2, 1fr)', sm: 'repeat(4, 1fr)' },
          columnGap: 1,
          pt: 0.5,
        }}
      >
        {DUE.map((severity) => (
          <NumberInput
            key={severity}
            source={prefix + severity}
            label={SEVERITY_LABELS[severity]}
            validate={prefix ? undefined : REQUIRED}
          />
        ))}
      </Box>
    </Box>
  );
}

function ChangeDeadlines({ id, deadlines, open }: { id: string; deadlines: Deadlines; open: number }): ReactElement {
  return (
    <FormDialog<Deadlines & { follow?: string }>
      label={t('Change deadlines')}
      button={MAIN}
      text={t('Days from publication. An empty box keeps the first row’s.')}
      submitLabel={t('Save')}
      done={t('The deadlines are saved.')}
      initial={deadlines}
      submit={({ follow, ...days }) =>
        dataProvider.call('POST /customers/:id/deadlines', { id, body: { ...days, applyToOpen: follow === 'yes' } })
      }
    >
      <DaysInputs title={t('Any asset')} />
      {KINDS.map((criticality) => (
        <DaysInputs key={criticality} title={assetsOf(criticality)} prefix={`byCriticality.${criticality}.`} />
      ))}
      {open > 0 && (
        <RadioButtonGroupInput
          source="follow"
          label={t('And the {open, plural, one {# finding} other {# findings}} not fixed yet?', { open })}
          row={false}
          validate={REQUIRED}
          choices={[
            { id: 'no', name: t('They keep their deadlines') },
            { id: 'yes', name: t('They follow, which may make some overdue. Extensions stand.') },
          ]}
        />
      )}
    </FormDialog>
  );
}

export function FixDeadlines({ record: { id } }: { record: { id: string } }): ReactElement {
  return (
    <WithReply read="GET /customers/:id/deadlines" id={id}>
      {({ deadlines, isOwn, openFindings }) => (
        <Section
          title={t('Days to fix a finding')}
          actions={<ChangeDeadlines id={id} deadlines={deadlines} open={openFindings} />}
        >
          <Stack spacing={1.5}>
            <Typography color="textSecondary">
              {!isOwn && `${t('These are the testing firm’s usual deadlines.')} `}
              {t('A finding on several assets gets the shortest.')}
            </Typography>
            <Table size="small" sx={{ '& th, & td': { px: 1 } }}>
              <TableHead>
                <TableRow>
                  <TableCell>{t('Asset criticality')}</TableCell>
                  {DUE.map((severity) => (
                    <TableCell key={severity} align="right">
                      {SEVERITY_LABELS[severity]}
                    </TableCell>
                  ))}
                </TableRow>
              </TableHead>
              <TableBody>
                {KINDS.map((criticality) => (
                  <TableRow key={criticality}>
                    <TableCell>{valueLabel(criticality)}</TableCell>
                    {DUE.map((severity) => (
                      <TableCell key={severity} align="right">
                        {deadlines.byCriticality[criticality]?.[severity] ?? deadlines[severity]}
                      </TableCell>
                    ))}
                  </TableRow>
                ))}
              </TableBody>
            </Table>
          </Stack>
        </Section>
      )}
    </WithReply>
  );
}
