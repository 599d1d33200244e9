import { t } from '@contract/i18n';
import { parentsOf } from '@contract/resource/spec';
import type { ButtonProps } from '@mui/material';
import type { ReactElement } from 'react';
import { AutocompleteInput, ReferenceInput } from 'react-admin';
import type { FieldValues } from 'react-hook-form';
import { useNavigate } from 'react-router-dom';
import type { DeletedFrom } from '@contract/api';
import { capitalize } from '@contract/text';
import { fieldLabel } from '@contract/words/fields';
import { nameOf } from '@contract/words/nouns';
import { useCreateRecord, useDeleteRecord } from '../../dataProvider/hooks';
import { resourceOf } from '../../dataProvider/paths';
import { useActsAs } from '../../state/session';
import { FormDialog, MAIN } from '../forms/FormDialog';
import { REQUIRED } from '../forms/inputs';
import { useSave } from '../forms/useSave';
import { parentOf, type Declared, type Row } from './declared';
import { DeclaredInputs } from './DeclaredInputs';

export const nounOf = ({ records }: Declared): string => nameOf(records.name);
export const titleOf = (record: Row): string => String(record.name ?? record.title);

/** Without `under`, it asks which record the new one goes under. */
export function NewRecord({
  declared,
  under,
}: {
  declared: Declared;
  under?: { path: string; id: string };
}): ReactElement | null {
  const [{ create }, noun] = [declared.records, nounOf(declared)];
  const [createRecord, actsAs] = [useCreateRecord(declared.resource), useActsAs()];
  if (!create || !actsAs(...create.roles)) return null;
  const parent = parentsOf(declared.records).find(({ path }) => !under || path === under.path);
  const parentId = under?.id;
  return (
    <FormDialog
      label={t('New {noun}', { noun })}
      button={parentId ? undefined : MAIN}
      submitLabel={t('Create {noun}', { noun })}
      submit={({ chosenParent, ...values }: FieldValues) =>
        createRecord(values, parent && `${parent.path}/${parentId ?? chosenParent}`)
      }
      draft={`new-${declared.resource}:${parentId ?? ''}`}
      done={t('{noun} created.', { noun: capitalize(noun) })}
    >
      {parent && !parentId && (
        <ReferenceInput
          source="chosenParent"
          reference={resourceOf(parent.path)}
          sort={{ field: 'name', order: 'ASC' }}
        >
          <AutocompleteInput label={fieldLabel(parent.field.replace(/Id$/, ''))} validate={REQUIRED} />
        </ReferenceInput>
      )}
      <DeclaredInputs {...declared} />
    </FormDialog>
  );
}

export function EditRecord({
  declared,
  record,
  button,
}: {
  declared: Declared;
  record: Row;
  button?: ButtonProps;
}): ReactElement {
  return (
    <FormDialog<Row>
      label={t('Edit')}
      button={button}
      title={t('Edit {record}', { record: titleOf(record) })}
      submitLabel={t('Save')}
      initial={record}
      submit={useSave(declared.resource)}
      draft={record.id}
      done={t('{noun} saved.', { noun: capitalize(nounOf(declared)) })}
    >
      <DeclaredInputs {...declared} />
    </FormDialog>
  );
}

export function DeleteRecord({ declared, record }: { declared: Declared; record: Row }): ReactElement {
  const [remove, navigate] = [useDeleteRecord(declared.resource as DeletedFrom), useNavigate()];
  const parent = parentOf(declared, record);
  const list = parent ? `${parent.resource}/${parent.to.id}?tab=${declared.resource}` : declared.resource;
  return (
    <FormDialog
      label={t('Delete')}
      title={t('Delete {record}?', { record: titleOf(record) })}
      isDestructive
      submit={() => remove(record.id).then(() => navigate(`/app/${list}`, { replace: true }))}
      done={t('{noun} deleted.', { noun: capitalize(nounOf(declared)) })}
    />
  );
}
