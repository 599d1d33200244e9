import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { createTransport, type Transporter } from 'nodemailer';
import type { Clock } from '../clock';
import type { Config } from '../config';
import { writeDurably } from '../disk';
import { renderMail, type Mail } from './template';

export interface Mailer {
  /** Call it from a job, so that a mail server's outage only delays the mail. */
  send(mail: Mail): Promise<void>;
}

export const senderAddress = (config: Config): string =>
  config.mailFrom ?? `no-reply@${new URL(config.publicUrl).hostname}`;

export const smtpTransport = (url: string): Transporter =>
  createTransport({ url, connectionTimeout: 15_000, socketTimeout: 60_000 });

export function createMailer(config: Config, clock: Clock): Mailer {
  const smtp = config.smtpUrl ? smtpTransport(config.smtpUrl) : undefined;
  const outbox = createTransport({ streamTransport: true, buffer: true });
  return {
    async send(mail) {
      const message = {
        from: {
          name: mail.branding.displayName,
          address: senderAddress(config),
        },
        replyTo: mail.branding.supportEmail || undefined,
        to: { name: '', address: mail.to },
        subject: mail.subject,
        attachments: mail.attachments,
        ...renderMail(mail, config.publicUrl),
      };
      if (smtp) {
        await smtp.sendMail(message);
        return;
      }
      const written = await outbox.sendMail(message);
      const name = `${clock.now().replaceAll(':', '')}-${randomUUID()}.eml`;
      await writeDurably(join(config.dataDir, 'outbox', name), written.message as Buffer);
    },
  };
}
