import { localized, t } from './i18n';

/** The error catalog. Scripts and tests match these texts letter for letter. */
export const MESSAGES = localized(
  () =>
    ({
      offline: t('The server is currently offline for maintenance. Please try again later.'),
      noConnection: t('You are offline. Check your connection, and try again.'),
      loginFailed: t('A server error occurred. Contact support if the issue persists.'),
      wrongCode: t('The verification code was incorrect. Please try again.'),
      verifyFailed: t('There was an error communicating with the API. Please try again later.'),
      unexpectedResponse: t('The server returned an unexpected response.'),
      noItems: t('Could not extract the items from the response.'),
      unknown: t('An unknown error occurred.'),
    }) as const,
);
