import type { ReactElement } from 'react';
import { t } from '@contract/i18n';
import { dataProvider } from '../../../dataProvider';
import { useRead } from '../../../dataProvider/hooks';
import { ActionButton } from '../../../ui/ActionButton';
import { dayOf } from '../../../ui/format';
import { FormDialog } from '../../../ui/forms/FormDialog';
import { Section } from '../../../ui/Section';
import { SettingRow } from '../../../ui/settings';

/** A customer's consent to the firm's model, where that is run by an outside provider. */
export function HostedModel({ id }: { id: string }): ReactElement | null {
  const { host, consent } = useRead('GET /customers/:id/aiconsent', { id }).data ?? {};
  if (!host && !consent) return null;
  return (
    <Section title={t('Consent to an outside AI provider')} flush>
      {consent && (
        <SettingRow
          title={t('Your findings may go to {host}', { host: consent.host })}
          text={
            consent.basis
              ? t('Recorded by {user} on {createdAt}: {basis}', {
                  user: consent.user?.name ?? t('a former user'),
                  createdAt: dayOf(consent.createdAt),
                  basis: consent.basis,
                })
              : t('Recorded by {user} on {createdAt}.', {
                  user: consent.user?.name ?? t('a former user'),
                  createdAt: dayOf(consent.createdAt),
                })
          }
        >
          <ActionButton
            label={t('Withdraw')}
            action={() => dataProvider.call('DELETE /customers/:id/aiconsent', { id })}
            done={t('Nothing more is sent there.')}
          />
        </SettingRow>
      )}
      {host && host !== consent?.host && (
        <SettingRow
          title={t('Nothing of yours goes to {host}', { host })}
          text={t('The testing firm uses a model there to edit and explain findings, for the customers who consent.')}
        >
          <FormDialog
            label={t('Give consent')}
            title={t('Let your findings go to {host}?', { host })}
            text={t(
              'When someone asks for the model’s help, the text of your findings is sent there, with names, hosts and secrets masked as far as they are recognized. The weakness itself is always sent. You can withdraw this at any time.',
            )}
            submit={() => dataProvider.call('POST /customers/:id/aiconsent', { id, body: { host } })}
            done={t('Your consent is recorded.')}
          />
        </SettingRow>
      )}
    </Section>
  );
}
