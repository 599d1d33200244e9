import { Stack } from '@mui/material';
import { useState, type ReactElement } from 'react';
import type { ReplyOf } from '@contract/api';
import { t } from '@contract/i18n';
import type { RequestInput } from '@contract/schemas/requests';
import { authProvider } from '../../authProvider';
import { RequestForm, type RequestValues } from '../../shared/RequestForm';
import { AuthHeading } from '../auth/AuthForm';
import { Linked } from './Linked';

function Questions({
  token,
  customerName,
  serviceIds,
  services,
}: ReplyOf<'POST /questionnaire/open'> & { token: string }): ReactElement {
  const [isSent, setIsSent] = useState(false);
  // It survives a reload, and leaves the computer with the tab.
  const key = `answers:${token.slice(0, 8)}`;
  const draft = {
    start: (JSON.parse(sessionStorage.getItem(key) ?? 'null') as RequestValues | null) ?? { serviceIds, typed: {} },
    keep: (values: RequestValues) => sessionStorage.setItem(key, JSON.stringify(values)),
    drop: () => sessionStorage.removeItem(key),
  };
  async function submit(request: RequestInput, name: string): Promise<void> {
    await authProvider.call('POST /questionnaire', { body: { ...request, token, name } });
    setIsSent(true);
  }
  if (isSent)
    return <AuthHeading title={t('Thank you')} text={t('We have your answers, and will mail you a quote.')} />;
  return (
    <Stack spacing={3}>
      <AuthHeading
        title={t('A security test for {customerName}', { customerName })}
        text={t('Your answers let us quote it. They commit you to nothing.')}
      />
      <RequestForm {...{ services, draft, submit }} asksName />
    </Stack>
  );
}

export default function Questionnaire(): ReactElement {
  return <Linked read="POST /questionnaire/open">{(reply, token) => <Questions {...reply} token={token} />}</Linked>;
}
