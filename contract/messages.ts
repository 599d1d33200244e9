/** The error catalog. Scripts and tests match these texts letter for letter. */
export const MESSAGES = {
  offline: 'The server is currently offline for maintenance. Please try again later.',
  noConnection: 'You are offline. Check your connection, and try again.',
  loginFailed: 'A server error occurred. Contact support if the issue persists.',
  wrongCode: 'The verification code was incorrect. Please try again.',
  verifyFailed: 'There was an error communicating with the API. Please try again later.',
  unexpectedResponse: 'The server returned an unexpected response.',
  noItems: 'Could not extract the items from the response.',
  unknown: 'An unknown error occurred.',
} as const;
