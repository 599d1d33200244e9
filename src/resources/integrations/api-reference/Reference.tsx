import ExpandIcon from '@mui/icons-material/ExpandMoreOutlined';
import {
  Accordion,
  AccordionDetails,
  AccordionSummary,
  Alert,
  Box,
  Button,
  Stack,
  TextField,
  Typography,
} from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { useDeferredValue, useState, type ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { t } from '@contract/i18n';
import { CopyBox } from '../../../ui/CopyBox';
import { EmptyState } from '../../../ui/EmptyState';
import { PageHeader } from '../../../ui/PageHeader';
import { Section } from '../../../ui/Section';
import { RowsSkeleton } from '../../../ui/Skeletons';
import { curlFor, fetchOperations, objectIn, typeOf, type Operation, type Schema } from './openapi';

const METHOD_COLORS: Record<string, string> = { GET: 'info.main', POST: 'success.main', DELETE: 'error.main' };

function Fields({
  schema: { properties = {}, required = [] },
  isInput,
}: {
  schema: Schema;
  isInput: boolean;
}): ReactElement {
  return (
    <Box
      component="ul"
      sx={{ listStyle: 'none', m: 0, pl: 1.5, borderLeft: 1, borderColor: 'divider', overflowWrap: 'anywhere' }}
    >
      {Object.entries(properties).map(([name, field]) => {
        const inner = objectIn(field);
        const notes = [
          typeOf(field),
          isInput && required.includes(name) && 'required',
          field.default !== undefined && t('default {default}', { default: JSON.stringify(field.default) }),
          field.description,
        ];
        const line = (
          <>
            <code>{name}</code>{' '}
            <Typography component="span" color="textSecondary">
              {notes.filter(Boolean).join(' · ')}
            </Typography>
          </>
        );
        return (
          <Box component="li" key={name} sx={{ py: 0.375, '& summary': { cursor: 'pointer' } }}>
            {inner ? (
              <details>
                <summary>{line}</summary>
                <Fields schema={inner} isInput={isInput} />
              </details>
            ) : (
              line
            )}
          </Box>
        );
      })}
    </Box>
  );
}

function Details({ operation }: { operation: Operation }): ReactElement {
  const { description, parameters = [], requestBody, responses } = operation;
  const inQuery = parameters.filter((each) => each.in === 'query');
  const parts: Record<string, Schema | undefined> = {
    [t('Query')]: {
      properties: Object.fromEntries(
        inQuery.map(({ name, schema, description }) => [name, { description, ...schema }]),
      ),
      required: inQuery.flatMap(({ name, required }) => (required ? name : [])),
    },
    Body: Object.values(requestBody?.content ?? {})[0]?.schema,
    [t('Reply::noun')]: Object.values(responses[200]?.content ?? {})[0]?.schema,
  };
  return (
    <Stack spacing={2}>
      <Typography color="textSecondary">{description}</Typography>
      {Object.entries(parts).map(([title, schema = {}]) => {
        const fields = objectIn(schema);
        const hasFields = fields && Object.keys(fields.properties ?? {}).length > 0;
        return (
          (hasFields || schema.description) && (
            <div key={title}>
              <Typography sx={{ fontWeight: 600, mb: 0.5 }}>{title}</Typography>
              {hasFields ? <Fields schema={fields} isInput={title !== 'Reply'} /> : schema.description}
            </div>
          )
        );
      })}
      <CopyBox text={curlFor(operation)} />
    </Stack>
  );
}

function Call({ operation }: { operation: Operation }): ReactElement {
  const { method, path, summary } = operation;
  return (
    <Accordion
      disableGutters
      square
      elevation={0}
      slotProps={{ transition: { unmountOnExit: true } }}
      sx={{ border: 0 }}
    >
      <AccordionSummary
        expandIcon={<ExpandIcon />}
        sx={{ '& > span': { flexWrap: 'wrap', columnGap: 1.5, alignItems: 'baseline', overflowWrap: 'anywhere' } }}
      >
        <code>
          <Box
            component="span"
            sx={{ display: 'inline-block', width: 60, fontWeight: 700, color: METHOD_COLORS[method] }}
          >
            {method}
          </Box>
          {path}
        </code>
        <Typography component="span" color="textSecondary">
          {summary}
        </Typography>
      </AccordionSummary>
      <AccordionDetails>
        <Details operation={operation} />
      </AccordionDetails>
    </Accordion>
  );
}

export default function Reference(): ReactElement {
  const { data, error } = useQuery({ queryKey: ['openapi'], queryFn: fetchOperations, staleTime: Infinity });
  const [typed, setTyped] = useState('');
  const words = useDeferredValue(typed).toLowerCase().split(/\s+/);
  const found = data?.filter(({ method, path, summary }) =>
    words.every((word) => `${method} ${path} ${summary}`.toLowerCase().includes(word)),
  );
  const tags = [...new Set(found?.map(({ tags }) => tags[0] ?? ''))];
  return (
    <>
      <PageHeader
        title={t('API reference')}
        summary={t('Send a token as “Authorization: Bearer”. A reply has success: true, or a code and a message.')}
        actions={
          <>
            <Button href="/api/openapi.json" download variant="outlined">
              {t('Download OpenAPI')}
            </Button>
            <Button component={Link} to="/app/settings/user?tab=tokens" variant="contained">
              {t('Your API tokens')}
            </Button>
          </>
        }
      />
      <Stack spacing={3}>
        <TextField
          type="search"
          label={t('Find a call')}
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
          sx={{ maxWidth: 420 }}
        />
        {error && <Alert severity="error">{error.message}</Alert>}
        {!data && !error && <RowsSkeleton />}
        {found?.length === 0 && (
          <EmptyState title={t('Nothing matches')} text={t('Try other words, or part of a path.')} />
        )}
        {tags.map((tag) => (
          <Section key={tag} title={`/${tag}`} flush>
            {found?.map((each) => each.tags[0] === tag && <Call key={each.method + each.path} operation={each} />)}
          </Section>
        ))}
      </Stack>
    </>
  );
}
