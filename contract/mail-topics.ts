import { localized, t } from './i18n';

/** The mail that a person can switch off. All other mail is always sent. */
export const MAIL_TOPIC_LABELS = localized(
  () =>
    ({
      work: t('Updates and reminders about projects'),
      'new-device': t('A sign-in from a new device'),
    }) as const,
);
export type MailTopic = keyof typeof MAIL_TOPIC_LABELS;
export const MAIL_TOPICS = Object.keys(MAIL_TOPIC_LABELS) as [MailTopic, ...MailTopic[]];
