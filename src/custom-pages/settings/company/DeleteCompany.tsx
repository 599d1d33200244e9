import type { ReactElement } from 'react';
import { t } from '@contract/i18n';
import { leavePortal } from '../../../authProvider/session';
import { dataProvider } from '../../../dataProvider';
import { ExportButton, WhatWillGo } from '../../../shared/WhatWillGo';
import { useSession } from '../../../state/session';
import { FormDialog } from '../../../ui/forms/FormDialog';
import { PasswordAgain } from '../../../ui/forms/PasswordAgain';
import { Section } from '../../../ui/Section';
import { SettingRow } from '../../../ui/settings';

export function DeleteOwnCompany(): ReactElement {
  const { company, user } = useSession();
  const advice =
    user.accountType === 'vendor'
      ? t('The testing firm must first move your customers to another partner.')
      : t('Export your data first, if you want to keep it.');
  return (
    <Section title={t('Leaving the portal')} flush>
      {user.accountType === 'customer' && (
        <SettingRow
          title={t('Export your data')}
          text={t(
            'One zip file, with your records and their history as JSON, and your reports, authorizations and files.',
          )}
        >
          <ExportButton customerId={company.id} label={t('Export')} />
        </SettingRow>
      )}
      <SettingRow title={t('Delete {company}', { company: company.name })} text={advice}>
        <FormDialog
          label={t('Delete company')}
          title={t('Delete {company}?', { company: company.name })}
          button={{ color: 'error' }}
          isDestructive
          submit={(values) => dataProvider.call('DELETE /company', { body: values }).then(leavePortal)}
        >
          <WhatWillGo companyId={company.id} />
          <PasswordAgain />
        </FormDialog>
      </SettingRow>
    </Section>
  );
}
