import { Alert, Box, Stack, ToggleButton, ToggleButtonGroup } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { AutocompleteInput, DataTable, ReferenceInput } from 'react-admin';
import { useFormContext, useWatch } from 'react-hook-form';
import { UNDO_DELETION_DAYS } from '@contract/constants';
import { formatDate } from '@contract/dates';
import { t } from '@contract/i18n';
import type { Deletion } from '@contract/schemas/deletions';
import { dataProvider } from '../../../dataProvider';
import { WhatWillGo } from '../../../shared/WhatWillGo';
import { ActionButton } from '../../../ui/ActionButton';
import { dayOf } from '../../../ui/format';
import { FormDialog, SMALL } from '../../../ui/forms/FormDialog';
import { REQUIRED } from '../../../ui/forms/inputs';
import { PasswordAgain } from '../../../ui/forms/PasswordAgain';
import { Identity } from '../../../ui/Identity';
import { fromTablet, RecordTable } from '../../../ui/lists/RecordTable';
import { RelatedList } from '../../../ui/lists/RelatedList';
import { KeptDocuments } from './KeptDocuments';

const Column = DataTable.Col<Deletion>;

function CompanyToDelete(): ReactElement {
  const companyId = useWatch({ name: 'companyId' }) as string | undefined;
  const [reference, setReference] = useState('customers');
  const { setValue } = useFormContext();
  function chooseKind(_event: unknown, kind: string | null): void {
    if (!kind) return;
    setValue('companyId', null);
    setReference(kind);
  }
  return (
    <>
      <ToggleButtonGroup
        exclusive
        size="small"
        aria-label={t('Kind')}
        value={reference}
        onChange={chooseKind}
        sx={{ pb: 1 }}
      >
        <ToggleButton value="customers">{t('Customer')}</ToggleButton>
        <ToggleButton value="partners">{t('Partner')}</ToggleButton>
      </ToggleButtonGroup>
      <ReferenceInput
        key={reference}
        source="companyId"
        reference={reference}
        filter={reference === 'partners' ? { isHouse: 'false' } : {}}
        sort={{ field: 'name', order: 'ASC' }}
      >
        <AutocompleteInput label={t('Company')} validate={REQUIRED} />
      </ReferenceInput>
      {companyId && <WhatWillGo key={companyId} companyId={companyId} />}
    </>
  );
}

function Deletions(): ReactElement {
  return (
    <RelatedList
      title={t('Deleted companies')}
      resource="deletions"
      actions={
        <FormDialog
          label={t('Delete a company')}
          button={{ color: 'error' }}
          submitLabel={t('Delete')}
          isDestructive
          submit={dataProvider.submitTo('POST /deletions')}
          done={t('The company is deleted.')}
        >
          <CompanyToDelete />
          <PasswordAgain />
        </FormDialog>
      }
    >
      <RecordTable
        empty={{
          title: t('No deleted companies'),
          text: t('A deleted customer or partner can be brought back here for {days} days.', {
            days: UNDO_DELETION_DAYS,
          }),
        }}
      >
        <Column
          source="name"
          label={t('Company')}
          render={({ name, accountType }) => (
            <Identity name={name} details={[accountType === 'vendor' ? t('Partner') : t('Customer')]} />
          )}
        />
        <Column
          label={t('Deleted')}
          sx={fromTablet}
          render={({ createdAt, deletedBy }) =>
            `${dayOf(createdAt)}${deletedBy ? ` ${t('by {deletedBy}', { deletedBy: deletedBy.name })}` : ''}`
          }
        />
        <Column source="purgeOn" label={t('Erased on')} render={({ purgeOn }) => formatDate(purgeOn)} />
        <Column
          label={t('Actions')}
          render={({ id, name, can }) => (
            <Box sx={{ display: 'flex', flexWrap: 'wrap', gap: 1 }}>
              {can.includes('undo') && (
                <ActionButton
                  label={t('Restore')}
                  button={SMALL}
                  action={() => dataProvider.call('POST /deletions/:id/undo', { id })}
                  done={t('{name} is back.', { name })}
                />
              )}
              <FormDialog
                label={t('Erase now')}
                title={t('Erase {name} now?', { name })}
                button={{ ...SMALL, color: 'error' }}
                isDestructive
                submit={dataProvider.submitTo('POST /deletions/:id/purge', { id })}
                done={t('{name} is erased.', { name })}
              >
                <Alert severity="warning" sx={{ '&&': { mb: 2 } }}>
                  {t(
                    'Its records and files are erased for good, but for the firm’s orders and what it signed. This cannot be undone.',
                  )}
                </Alert>
                <PasswordAgain />
              </FormDialog>
            </Box>
          )}
        />
      </RecordTable>
    </RelatedList>
  );
}

export default function DeletedCompanies(): ReactElement {
  return (
    <Stack spacing={3}>
      <Deletions />
      <KeptDocuments />
    </Stack>
  );
}
