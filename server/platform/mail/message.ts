import type { Config } from '../config';
import { renderMail, type Mail } from './template';

/** A mail as it is handed over, in a form that JSON can hold. */
export type Message = ReturnType<typeof compose>;

export interface Mailer {
  /** Gives the mail a job of its own, so that no recipient's trouble is another's. Not for use in a transaction. */
  send(mail: Mail): Promise<void>;
  /** Throws the mail server's refusal. */
  handOver(message: Message): Promise<void>;
}

export const senderAddress = (config: Config): string =>
  config.mailFrom ?? `no-reply@${new URL(config.publicUrl).hostname}`;

export function compose(config: Config, mail: Mail) {
  return {
    from: {
      name: mail.branding.displayName,
      address: config.partnerSenders && mail.branding.host ? `no-reply@${mail.branding.host}` : senderAddress(config),
    },
    replyTo: mail.branding.supportEmail || undefined,
    to: { name: '', address: mail.to },
    subject: mail.subject,
    attachments: mail.attachments?.map(({ filename, content }) => ({
      filename,
      content: content.toString('base64'),
      encoding: 'base64',
    })),
    ...renderMail(mail, config.publicUrl),
  };
}
