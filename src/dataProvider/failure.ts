import { t } from '@contract/i18n';
import { MESSAGES } from '@contract/messages';

export interface FailureBody {
  code?: string;
  message?: string;
  error?: string;
  fields?: Record<string, string>;
  /** The same as `fields`, where react-admin's forms look for it. */
  errors?: Record<string, string>;
  [name: string]: unknown;
}

/** A device with no network says nothing about the server. */
export const unreachableMessage = (): string => (navigator.onLine ? MESSAGES.offline : MESSAGES.noConnection);

const UNREACHABLE = [0, 502, 503, 504];

/** A call that failed. `status` is 0 when no response came. */
export class ApiFailure extends Error {
  readonly body: FailureBody;

  constructor(
    readonly status: number,
    body: FailureBody = {},
  ) {
    // A chosen file has no input to show its problem, and the API's own message starts with the field's name.
    const message = body.fields?.file ?? body.message ?? body.error;
    super(message ?? (UNREACHABLE.includes(status) ? unreachableMessage() : MESSAGES.unexpectedResponse));
    this.body = { ...body, errors: body.fields };
  }
}

export function messageOf(error: unknown): string {
  return (error instanceof Error && error.message) || MESSAGES.unknown;
}

/** Whether the portal itself said nothing, as opposed to refusing. */
export const isUnanswered = (error: unknown): boolean =>
  error instanceof ApiFailure && UNREACHABLE.includes(error.status) && error.body.success === undefined;

/** Tells of a form's failure. When only the reply was lost, the write is done. */
export function notDone(error: unknown, verb: 'saved' | 'sent', problem = messageOf(error)): string {
  if (!isUnanswered(error) || !navigator.onLine)
    return verb === 'sent' ? t('Not sent. {problem}', { problem }) : t('Not saved. {problem}', { problem });
  return verb === 'sent'
    ? t('This may not have been sent. {problem} Another try will not do it twice.', { problem })
    : t('This may not have been saved. {problem} Another try will not do it twice.', { problem });
}
