import type { ReactElement } from 'react';
import { DataTable } from 'react-admin';
import { t } from '@contract/i18n';
import type { AiConsent } from '@contract/schemas/ai';
import { dataProvider } from '../../../dataProvider';
import { CustomerInput } from '../../../shared/CustomerInput';
import { dayOf } from '../../../ui/format';
import { FormDialog, SMALL } from '../../../ui/forms/FormDialog';
import { REQUIRED, Text } from '../../../ui/forms/inputs';
import { Identity } from '../../../ui/Identity';
import { RecordTable } from '../../../ui/lists/RecordTable';
import { RelatedList } from '../../../ui/lists/RelatedList';

const Column = DataTable.Col<AiConsent>;

function RecordConsent({ host }: { host: string }): ReactElement {
  return (
    <FormDialog<{ customerId: string; basis: string }>
      label={t('Record a consent')}
      text={t(
        'For a customer that has agreed, outside the portal, that its findings may go to {host}. Its admin sees this and can withdraw it.',
        { host },
      )}
      submitLabel={t('Record::verb')}
      done={t('The consent is recorded.')}
      submit={({ customerId, basis }) =>
        dataProvider.call('POST /customers/:id/aiconsent', { id: customerId, body: { host, basis } })
      }
    >
      <CustomerInput />
      <Text
        source="basis"
        label={t('Where they agreed')}
        helperText={t('Such as a contract’s clause, or a mail and its date.')}
        validate={REQUIRED}
      />
    </FormDialog>
  );
}

export function Consents({ host }: { host: string }): ReactElement {
  return (
    <RelatedList<AiConsent>
      title={t('Customers’ consent')}
      resource="aiconsents"
      perPage={10}
      actions={<RecordConsent host={host} />}
    >
      <RecordTable<AiConsent>
        empty={{
          title: t('No consent yet'),
          text: t(
            '{host} is a hosted model, so it gets no customer’s text until that customer’s admin consents in their company settings.',
            { host },
          ),
        }}
      >
        <Column
          source="customer"
          render={({ customer, user, createdAt, basis, host: givenFor }) => (
            <Identity
              name={customer.name}
              details={[
                givenFor !== host && t('Only for {givenFor}', { givenFor }),
                user?.name,
                dayOf(createdAt),
                basis,
              ]}
            />
          )}
        />
        <Column
          label={t('Action')}
          align="right"
          render={({ customer }) => (
            <FormDialog
              label={t('Withdraw')}
              isFinal
              button={SMALL}
              title={t('Withdraw the consent of {customer}?', { customer: customer.name })}
              submit={() => dataProvider.call('DELETE /customers/:id/aiconsent', { id: customer.id })}
            />
          )}
        />
      </RecordTable>
    </RelatedList>
  );
}
