import { Alert, Box, Stack, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { BooleanInput } from 'react-admin';
import { t } from '@contract/i18n';
import type { Clause } from '@contract/schemas/clauses';
import { inSentence } from '@contract/text';
import { valueLabel } from '@contract/words/values';
import { useAll, useCreateRecord } from '../../dataProvider/hooks';
import { MarkdownInput } from '../../editor/MarkdownInput';
import { useActsAs, useSession } from '../../state/session';
import { FormDialog, SMALL } from '../../ui/forms/FormDialog';
import { REQUIRED, Text } from '../../ui/forms/inputs';
import { useSave } from '../../ui/forms/useSave';
import { Markdown } from '../../ui/Markdown';
import { PageHeader } from '../../ui/PageHeader';
import { QUIET, Row, Rows } from '../../ui/Rows';
import { Section } from '../../ui/Section';
import { StatusChip } from '../../ui/StatusChip';
import { rich } from '../../ui/rich';

const KINDS: { kind: Clause['kind']; title: string; empty: string }[] = [
  { kind: 'deliverables', title: t('Deliverables'), empty: t('Say once what a customer gets for its money.') },
  { kind: 'assumptions', title: t('Assumptions'), empty: t('Say once what your prices and dates depend on.') },
  {
    kind: 'terms',
    title: t('Terms'),
    empty: t('Add the terms that your customers sign. Until then your quotes have none.'),
  },
];

function ClauseInputs({ kind }: Pick<Clause, 'kind'>): ReactElement {
  const isShared = useSession().user.accountType === 'staff' && kind !== 'terms';
  return (
    <>
      <Text
        source="name"
        label={t('Name')}
        validate={REQUIRED}
        helperText={isShared && t('Your partners can read and use this text too.')}
      />
      <MarkdownInput source="text" label={t('Text')} />
      <BooleanInput source="isDefault" label={t('New quotes start with it')} helperText={false} />
      <BooleanInput source="active" label={t('In use')} helperText={false} />
    </>
  );
}

function ClauseRow({ clause }: { clause: Clause }): ReactElement {
  const { id, name, kind, edition, text, isDefault, active, can, vendorId } = clause;
  const save = useSave<Clause>('clauses');
  const { user, company } = useSession();
  const isBorrowed = user.accountType === 'vendor' && vendorId !== company.id;
  return (
    <Row
      actions={
        <>
          {active ? (
            isDefault && <StatusChip label={t('Default')} tone="info" />
          ) : (
            <StatusChip label={t('Not in use')} />
          )}
          {can.includes('edit') && (
            <FormDialog<Clause>
              label={t('Edit')}
              button={QUIET}
              title={t('Edit {name}', { name })}
              text={t('A changed text becomes version {edition}. Quotes that were sent keep the one that they have.', {
                edition: edition + 1,
              })}
              submitLabel={t('Save')}
              initial={clause}
              submit={save}
              draft={id}
              done={t('Text saved.')}
            >
              <ClauseInputs kind={kind} />
            </FormDialog>
          )}
        </>
      }
    >
      <Box component="details" sx={{ minWidth: 0 }}>
        <Typography component="summary" sx={{ cursor: 'pointer', py: 0.5 }}>
          {rich('<b>{name}</b>, version {edition}', { name, b: (text) => <strong>{text}</strong>, edition })}
          {isBorrowed && `, ${t('from the testing firm')}`}
        </Typography>
        <Markdown text={text} />
      </Box>
    </Row>
  );
}

function ClausesOfKind({ kind, title, empty, vendorId }: (typeof KINDS)[number] & { vendorId?: string }): ReactElement {
  const list = useAll(`partners/${vendorId ?? ''}/clauses`, { kind }, { enabled: vendorId !== undefined });
  const create = useCreateRecord('clauses');
  const mayWrite = useActsAs()('sales', 'vendor-admin');
  return (
    <Section
      title={title}
      flush
      actions={
        mayWrite && (
          <FormDialog
            label={t('Add {kind}', { kind: inSentence(valueLabel(kind)) })}
            button={SMALL}
            submitLabel={t('Add')}
            initial={{ kind, isDefault: true, active: true }}
            submit={(values) => create(values)}
            draft={`new-${kind}`}
            done={t('Text added.')}
          >
            <ClauseInputs kind={kind} />
          </FormDialog>
        )
      }
    >
      <Rows list={list} empty={{ title: t('No {kind} yet', { kind: inSentence(valueLabel(kind)) }), text: empty }}>
        {(clauses) => clauses.map((clause) => <ClauseRow key={clause.id} clause={clause} />)}
      </Rows>
    </Section>
  );
}

export default function ClauseList(): ReactElement {
  const { user, company } = useSession();
  const isStaff = user.accountType === 'staff';
  const house = useAll('partners', { isHouse: true }, { enabled: isStaff });
  return (
    <>
      <PageHeader title={t('Reusable text')} summary={t('What your statements of work are made from.')} />
      <Stack spacing={3}>
        {house.error && <Alert severity="error">{house.error.message}</Alert>}
        {KINDS.map((each) => (
          <ClausesOfKind key={each.kind} {...each} vendorId={isStaff ? house.data?.[0]?.id : company.id} />
        ))}
      </Stack>
    </>
  );
}
