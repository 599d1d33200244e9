import { Box, Link, MenuItem, Stack, TextField } from '@mui/material';
import { useDeferredValue, useState, type ReactElement } from 'react';
import { SelectInput, useGetList } from 'react-admin';
import { Link as RouterLink, useNavigate } from 'react-router-dom';
import { t } from '@contract/i18n';
import type { Assessment } from '@contract/schemas/assessments';
import type { Finding } from '@contract/schemas/findings';
import type { FindingTemplate } from '@contract/schemas/templates';
import { SEVERITY_LABELS } from '@contract/severity';
import { dataProvider } from '../../dataProvider';
import { useAll } from '../../dataProvider/hooks';
import { findingPath, reportPath, TEMPLATES } from '../../shared/desk-places';
import { SeverityChip } from '../../shared/Severity';
import { ActionButton } from '../../ui/ActionButton';
import { choicesOf } from '../../ui/format';
import { InputRow, REQUIRED, Text } from '../../ui/forms/inputs';
import { ServerForm } from '../../ui/forms/ServerForm';
import { SubmitButton } from '../../ui/forms/SubmitButton';
import { Identity } from '../../ui/Identity';
import { PageHeader } from '../../ui/PageHeader';
import { WithRecord } from '../../ui/RecordPage';
import { Row, Rows } from '../../ui/Rows';
import { Section } from '../../ui/Section';

const MATCHES = { page: 1, perPage: 8 };

interface MatchesProps {
  title: string;
  resource: 'findingtemplates' | 'findings';
  q: string;
  insert: (id: string) => Promise<unknown>;
}

function Matches({ title, resource, q, insert }: MatchesProps): ReactElement {
  const list = useGetList<Finding | FindingTemplate>(resource, {
    filter: q ? { q } : {},
    pagination: MATCHES,
    sort: { field: 'title', order: 'ASC' },
  });
  return (
    <Section
      title={title}
      flush
      actions={
        (list.total ?? 0) > MATCHES.perPage &&
        t('{perPage} of {total}', { perPage: MATCHES.perPage, total: list.total })
      }
    >
      <Rows list={list} empty={{ title: t('Nothing matches'), text: t('Try other words.') }}>
        {(items) =>
          items.map((item) => (
            <Row
              key={item.id}
              actions={
                <>
                  <SeverityChip severity={item.severity} />
                  <ActionButton
                    label={'tags' in item ? t('Insert') : t('Reuse')}
                    button={{
                      size: 'small',
                      'aria-label': `${'tags' in item ? t('Insert') : t('Reuse')} ${item.title}`,
                    }}
                    action={() => insert(item.id)}
                  />
                </>
              }
            >
              {'tags' in item ? (
                <Identity name={item.title} to={`${TEMPLATES}/${item.id}`} details={[item.category, ...item.tags]} />
              ) : (
                <Identity
                  name={item.title}
                  to={`/app/findings/${item.id}`}
                  details={[item.customer.name, item.reference]}
                />
              )}
            </Row>
          ))
        }
      </Rows>
    </Section>
  );
}

function Choices({ assessment: { id, name, projectId } }: { assessment: Assessment }): ReactElement {
  const navigate = useNavigate();
  const [typed, setTyped] = useState('');
  const q = useDeferredValue(typed.trim());
  const assets = useAll('assets', { projectId }).data ?? [];
  const [picked, setPicked] = useState<string>();
  const assetId = (picked ?? (assets.length === 1 ? assets[0]?.id : '')) || undefined;

  const open = ({ finding }: { finding: Finding }): Promise<void> | void =>
    navigate(findingPath(finding.id), { replace: true });
  const insert = (source: { templateId: string } | { findingId: string }): Promise<void> =>
    dataProvider.call('POST /assessments/:id/findings/insert', { id, body: { ...source, assetId } }).then(open);

  return (
    <>
      <PageHeader
        title={t('New finding')}
        trail={[
          <Link component={RouterLink} to={reportPath(id)}>
            {name}
          </Link>,
        ]}
      />
      <Stack spacing={3}>
        <Section title={t('Start from nothing')}>
          <ServerForm<Pick<Finding, 'title' | 'severity'>>
            initial={{ title: '', severity: 'medium' }}
            draft={`new-finding:${id}`}
            submit={(values: { title: string }) =>
              dataProvider
                .call('POST /assessments/:id/findings', {
                  id,
                  body: { ...values, locations: assetId ? [{ assetId }] : [] },
                })
                .then(open)
            }
          >
            {(problem) => (
              <>
                <Box
                  sx={{
                    display: 'grid',
                    columnGap: 2,
                    rowGap: 1,
                    alignItems: 'center',
                    gridTemplateColumns: { sm: '1fr 180px auto' },
                  }}
                >
                  <Text source="title" label={t('Title')} validate={REQUIRED} helperText={false} autoFocus />
                  <SelectInput
                    source="severity"
                    label={t('Severity')}
                    choices={choicesOf(SEVERITY_LABELS)}
                    validate={REQUIRED}
                    helperText={false}
                  />
                  <SubmitButton label={t('Start writing')} />
                </Box>
                {problem}
              </>
            )}
          </ServerForm>
        </Section>
        <InputRow>
          <TextField
            type="search"
            label={t('Search templates and past findings')}
            value={typed}
            onChange={({ target }) => setTyped(target.value)}
            helperText={t('A past finding comes without its evidence, and with this customer’s names.')}
          />
          <TextField
            select
            label={t('Affected asset')}
            value={assetId ?? ''}
            onChange={({ target }) => setPicked(target.value)}
            helperText={t('Its address goes into the text.')}
          >
            <MenuItem value="">{t('Choose later')}</MenuItem>
            {assets.map((asset) => (
              <MenuItem key={asset.id} value={asset.id}>
                {asset.name}
              </MenuItem>
            ))}
          </TextField>
        </InputRow>
        <Box
          sx={{
            display: 'grid',
            gap: 2,
            alignItems: 'start',
            gridTemplateColumns: { xs: 'minmax(0, 1fr)', md: '1fr 1fr' },
          }}
        >
          <Matches
            title={t('Templates')}
            resource="findingtemplates"
            q={q}
            insert={(templateId) => insert({ templateId })}
          />
          <Matches title={t('Past findings')} resource="findings" q={q} insert={(findingId) => insert({ findingId })} />
        </Box>
      </Stack>
    </>
  );
}

export default function NewFinding(): ReactElement {
  return (
    <WithRecord<Assessment> resource="assessments">{(assessment) => <Choices assessment={assessment} />}</WithRecord>
  );
}
