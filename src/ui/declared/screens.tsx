import { t } from '@contract/i18n';
import { parentsOf } from '@contract/resource/spec';
import type { ReactElement } from 'react';
import { DataTable } from 'react-admin';
import type { ListName } from '@contract/api';
import { fieldsOf, type Field } from '@contract/resource/fields';
import { capitalize } from '@contract/text';
import { nameOf } from '@contract/words/nouns';
import { labelsOf } from '@contract/words/values';
import { pathOf, resourceOf } from '../../dataProvider/paths';
import { Facts } from '../Facts';
import { RecordLink } from '../RecordLink';
import { choicesOf } from '../format';
import { MAIN } from '../forms/FormDialog';
import { Identity } from '../Identity';
import { ChoiceFilter } from '../lists/ChoiceFilter';
import { ListPage } from '../lists/ListPage';
import { RecordFilter } from '../lists/RecordFilter';
import { fromDesktop, fromTablet, RecordTable } from '../lists/RecordTable';
import { RelatedList } from '../lists/RelatedList';
import { RecordPage, WithRecord } from '../RecordPage';
import { WithTabs } from '../RecordTabs';
import { Section } from '../Section';
import { parentOf, type Declared, type Row } from './declared';
import { cellOf, valueOf } from './FieldValue';
import { DeleteRecord, EditRecord, NewRecord, nounOf, titleOf } from './forms';

const MOST_COLUMNS = 5;
const Column = DataTable.Col<Row>;

const pluralOf = ({ records }: Declared): string => capitalize(nameOf(records.name, 2));
const shownFields = ({ records }: Declared): Field[] =>
  fieldsOf(records.views.at(-1)?.shape ?? {}).filter(({ name }) => !['createdAt', 'name', 'title'].includes(name));

function DeclaredTable({ declared, isUnderParent }: { declared: Declared; isUnderParent?: boolean }): ReactElement {
  const { resource, records } = declared;
  const linkTo = ({ id }: Row): string => `/app/${resource}/${id}`;
  const sorts = records.sort.map((name) => name.replace(/^-/, ''));
  const first = 'name' in records.views[0].shape ? 'name' : 'title';
  const columns = shownFields(declared).filter(
    ({ kind }) => kind !== 'long-text' && !(isUnderParent && kind === 'reference'),
  );
  return (
    <RecordTable
      linkTo={linkTo}
      empty={{
        title: t('No {nouns} yet', { nouns: nameOf(declared.records.name, 2) }),
        text: t('Those that are added appear here.'),
      }}
    >
      <Column
        source={first}
        label={capitalize(nounOf(declared))}
        disableSort={!sorts.includes(first)}
        render={(record) => <Identity name={titleOf(record)} to={linkTo(record)} />}
      />
      {columns.slice(0, MOST_COLUMNS).map((field, index) => (
        <Column
          key={field.name}
          source={field.name}
          label={field.label}
          disableSort={!sorts.includes(field.name)}
          align={field.kind === 'number' ? 'right' : undefined}
          sx={[{ overflowWrap: 'anywhere' }, fromTablet, fromTablet][index] ?? fromDesktop}
          render={(record) => cellOf(declared, field, record)}
        />
      ))}
    </RecordTable>
  );
}

function DeclaredFilter({ declared, source }: { declared: Declared; source: string }): ReactElement | null {
  const Replacement = declared.filters?.[source];
  if (Replacement) return <Replacement />;
  const field = shownFields(declared).find(({ name }) => name === source || `${name}Id` === source);
  if (!field) return null;
  const { name, label, kind, options } = field;
  if (kind === 'reference') return <RecordFilter {...{ source, label }} resource={resourceOf(`${name}s`)} />;
  const choices = choicesOf(kind === 'boolean' ? { true: t('Yes'), false: t('No') } : labelsOf(options));
  return choices.length > 0 ? <ChoiceFilter {...{ source, label, choices }} /> : null;
}

export function DeclaredList({ declared }: { declared: Declared }): ReactElement {
  return (
    <ListPage
      title={pluralOf(declared)}
      noun={declared.records.name}
      actions={<NewRecord declared={declared} />}
      filters={declared.records.filters?.map((source) => (
        <DeclaredFilter key={source} {...{ declared, source }} />
      ))}
    >
      <DeclaredTable declared={declared} />
    </ListPage>
  );
}

export function DeclaredTab({ declared, on, record }: { declared: Declared; on: ListName; record: Row }): ReactElement {
  const isMadeHere = parentsOf(declared.records).some(({ path }) => path === pathOf(on));
  return (
    <RelatedList
      title={pluralOf(declared)}
      resource={`${on}/${record.id}/${declared.resource}` as ListName}
      actions={isMadeHere && <NewRecord declared={declared} under={{ path: pathOf(on), id: record.id }} />}
    >
      <DeclaredTable declared={declared} isUnderParent />
    </RelatedList>
  );
}

function Details({ declared, record }: { declared: Declared; record: Row }): ReactElement {
  const facts = shownFields(declared).map((field) => [field.label, valueOf(declared, field, record)] as const);
  return (
    <Section title={t('Details')}>
      <Facts facts={Object.fromEntries(facts)} />
    </Section>
  );
}

function trailOf(declared: Declared, record: Row): ReactElement[] {
  const parent = parentOf(declared, record);
  return parent ? [<RecordLink {...parent} />] : [];
}

export function DeclaredPage({ declared }: { declared: Declared }): ReactElement {
  return (
    <WithRecord<Row>>
      {(record) => (
        <RecordPage
          title={titleOf(record)}
          trail={trailOf(declared, record)}
          summary={capitalize(nounOf(declared))}
          actions={
            <>
              {record.can.includes('delete') && <DeleteRecord {...{ declared, record }} />}
              {record.can.includes('edit') && <EditRecord {...{ declared, record }} button={MAIN} />}
            </>
          }
        >
          <WithTabs of={declared.resource} record={record as never}>
            <Details {...{ declared, record }} />
          </WithTabs>
        </RecordPage>
      )}
    </WithRecord>
  );
}
