import { useNavigate, type NavigateOptions } from 'react-router-dom';
import type { ReactElement } from 'react';
import { AutocompleteInput, ReferenceInput } from 'react-admin';
import { t } from '@contract/i18n';
import type { Quote } from '@contract/schemas/quotes';
import { dataProvider } from '../../dataProvider';
import { useDeleteRecord } from '../../dataProvider/hooks';
import { FormDialog, MAIN } from '../../ui/forms/FormDialog';
import { REQUIRED, Text } from '../../ui/forms/inputs';
import { MoreActions, QUIET } from '../../ui/MoreActions';

/** Opens the draft that a call has made. */
export function useOpenDraft(options?: NavigateOptions): (reply: { quote: Quote }) => Promise<void> {
  const navigate = useNavigate();
  return async ({ quote }) => navigate(`/app/quotes/${quote.id}`, options);
}

export const isTimeToRevise = ({ status, changeRequest }: Quote): boolean =>
  status !== 'sent' || Boolean(changeRequest);

export function ReviseQuote({ quote }: { quote: Quote }): ReactElement {
  const { id, name } = quote;
  const openDraft = useOpenDraft();
  return (
    <FormDialog
      label={t('Revise')}
      button={isTimeToRevise(quote) ? MAIN : QUIET}
      title={t('Revise {name}?', { name })}
      text={t('It can no longer be accepted, and its next revision opens as a draft at today’s catalog prices.')}
      submit={() => dataProvider.call('POST /quotes/:id/revise', { id }).then(openDraft)}
      done={t('Revision drafted.')}
    />
  );
}

export function QuoteExtras({ quote }: { quote: Quote }): ReactElement {
  const { id, can, name, customerId } = quote;
  const openDraft = useOpenDraft();
  const navigate = useNavigate();
  const remove = useDeleteRecord('quotes');
  return (
    <MoreActions>
      {can.includes('revise') && !isTimeToRevise(quote) && <ReviseQuote quote={quote} />}
      {can.includes('mailLink') && (
        <FormDialog
          label={t('Mail a signing link')}
          button={QUIET}
          text={t('Whoever reads this mailbox can see the quote and sign it with a code, without an account.')}
          submitLabel={t('Send')}
          submit={dataProvider.submitTo('POST /quotes/:id/link', { id })}
          done={t('The link is on its way.')}
        >
          <Text source="email" label={t('Email')} type="email" autoFocus validate={REQUIRED} />
        </FormDialog>
      )}
      {can.includes('duplicate') && (
        <FormDialog
          label={t('Duplicate')}
          button={QUIET}
          title={t('Duplicate {name}', { name })}
          text={t(
            'The copy is a draft at today’s catalog prices. For another customer it has no notes or written answers.',
          )}
          initial={{ customerId }}
          submit={(body) => dataProvider.call('POST /quotes/:id/duplicate', { id, body }).then(openDraft)}
          done={t('Copy drafted.')}
        >
          <ReferenceInput source="customerId" reference="customers" sort={{ field: 'name', order: 'ASC' }}>
            <AutocompleteInput label={t('For')} validate={REQUIRED} />
          </ReferenceInput>
        </FormDialog>
      )}
      {can.includes('withdraw') && (
        <FormDialog
          label={t('Withdraw')}
          isFinal
          button={QUIET}
          title={t('Withdraw {name}?', { name })}
          text={t('It can no longer be accepted or converted, and the customer is told by mail.')}
          isDestructive
          submit={dataProvider.submitTo('POST /quotes/:id/withdraw', { id })}
          done={t('Quote withdrawn.')}
        >
          <Text
            source="reason"
            label={t('Reason')}
            multiline
            validate={REQUIRED}
            helperText={t('The customer reads this.')}
          />
        </FormDialog>
      )}
      {can.includes('delete') && (
        <FormDialog
          label={t('Delete draft')}
          button={QUIET}
          title={t('Delete {name}?', { name })}
          text={quote.revision > 1 ? t('The revision before it stands again.') : t('This cannot be undone.')}
          isDestructive
          submit={() => remove(id).then(() => navigate('/app/quotes'))}
          done={t('Draft deleted.')}
        />
      )}
    </MoreActions>
  );
}
