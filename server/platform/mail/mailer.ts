import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { eq, lt } from 'drizzle-orm';
import { createTransport } from 'nodemailer';
import { DAY_MS, INVITATION_DAYS } from '@contract/constants';
import { addMilliseconds } from '@contract/dates';
import type { Config } from '../config';
import type { Runtime } from '../context';
import { writeDurably } from '../disk';
import { messageOf } from '../errors';
import { FinalFailure, type Job, type Routine } from '../jobs/job';
import { outboxOf } from '../leftovers';
import { compose, type Mailer, type Message } from './message';
import { queuedMails } from './queued';
import { openSmtp } from './smtp';

async function enqueue({ database, jobs, secrets, clock }: Runtime, message: Message): Promise<void> {
  const id = randomUUID();
  await database.transaction(async (tx) => {
    await tx
      .insert(queuedMails)
      .values({ id, createdAt: clock.now(), secret: secrets.encrypt(JSON.stringify(message)) });
    await jobs.publish(tx, { action: 'mail.queued', id, actorId: null, fields: [] });
  });
  jobs.wake();
}

/** `runtime` is a function, since the runtime holds this mailer. */
export function createMailer(config: Config, runtime: () => Runtime): Mailer {
  const smtp = config.smtpUrl ? openSmtp(config, config.smtpUrl) : undefined;
  const outbox = createTransport({ streamTransport: true, buffer: true });
  async function handOver(message: Message): Promise<void> {
    if (smtp) return void (await (await smtp()).sendMail(message));
    const name = `${runtime().clock.now().replaceAll(':', '')}-${randomUUID()}.eml`;
    await writeDurably(join(outboxOf(config), name), (await outbox.sendMail(message)).message as Buffer);
  }
  return {
    handOver,
    send: (mail) => (smtp ? enqueue(runtime(), compose(config, mail)) : handOver(compose(config, mail))),
  };
}

/** A 5xx for the recipient or the text. One for the password or the sender is the operator's to mend, and the mail waits. */
function isFinal(error: unknown): boolean {
  const { responseCode = 0, command = '' } = error as { responseCode?: number; command?: string };
  return responseCode >= 500 && ['RCPT TO', 'DATA'].includes(command);
}

export const sendMail: Job = {
  name: 'send-mail',
  lane: 'mail',
  on: ['mail.queued'],
  async run({ db, runtime }, { id }) {
    const [queued] = await db.select().from(queuedMails).where(eq(queuedMails.id, id));
    if (!queued) return;
    const message = JSON.parse(runtime.secrets.decrypt(queued.secret)) as Message;
    await runtime.mailer.handOver(message).catch((error: unknown) => {
      const Failure = isFinal(error) ? FinalFailure : Error;
      throw new Failure(`Not sent to ${message.to.address}: ${messageOf(error)}`);
    });
    await db.delete(queuedMails).where(eq(queuedMails.id, id));
  },
};

/** No mailed link outlives an invitation. */
export const eraseOldMails: Routine = {
  name: 'erase-old-mails',
  async run({ db, now }) {
    await db.delete(queuedMails).where(lt(queuedMails.createdAt, addMilliseconds(now, -INVITATION_DAYS * DAY_MS)));
  },
};
