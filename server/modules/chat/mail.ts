import { eq, inArray } from 'drizzle-orm';
import { t } from '@contract/i18n';
import { holdsRole } from '@contract/roles';
import { chatScope } from '../../access/chats';
import { brandingFor } from '../../access/firm';
import { mailTo } from '../../access/languages';
import { clientsOf, mailUsers } from '../../access/people';
import type { Context } from '../../platform/context';
import { allOf, theRow } from '../../platform/database/sql';
import type { Job } from '../../platform/jobs/job';
import type { Mail } from '../../platform/mail/template';
import { chats } from '../../schema/chat';
import { people, users, type UserRow } from '../../schema/users';
import { staffFor } from './audience';
import { salesMailboxOf } from './conversation';
import { historiesWhere } from './views';

async function addressesOf({ db }: Context, userIds: string[]): Promise<string[]> {
  const rows = await db
    .select({ email: people.email })
    .from(users)
    .innerJoin(people, eq(people.id, users.personId))
    .where(inArray(users.id, userIds));
  return rows.map(({ email }) => email);
}

/** The customer's question, and how to answer it. */
async function questionIn(context: Context, chatId: string): Promise<Pick<Mail, 'subject' | 'paragraphs'>> {
  const { topic, company, project, startedBy, messages } = theRow(await historiesWhere(context, eq(chats.id, chatId)));
  const asked = messages.filter(({ self }) => self).map(({ message }) => message);
  const [address] = await addressesOf(context, [startedBy.id]);
  return {
    subject: t('{company} is waiting for an answer: {topic}', { company: company.name, topic }),
    paragraphs: [
      project
        ? t('{startedBy} of {company} asked in the chat, about {project}:', {
            startedBy: startedBy.name,
            company: company.name,
            project: project.name,
          })
        : t('{startedBy} of {company} asked in the chat:', { startedBy: startedBy.name, company: company.name }),
      ...(asked.length > 0 ? asked : [topic]),
      t('They were told that the answer will come by mail. Write to {address}.', { address }),
    ],
  };
}

export const mailMissedChat: Job = {
  name: 'mail-missed-chat',
  lane: 'mail',
  on: ['chat.rejected'],
  async run(context, { id }) {
    const staff = await staffFor(context, await chatScope.load(context, id));
    // An admin can answer anything, but is mailed only when nobody else can.
    const closest: UserRow[] = staff.filter((user) => holdsRole(user, 'sales', 'engineer', 'manager'));
    const branding = await brandingFor(context.db, {});
    const ids = (closest.length > 0 ? closest : staff).map((user) => user.id);
    for (const email of await addressesOf(context, ids))
      await mailTo(context, { email }, async () => ({ ...(await questionIn(context, id)), branding }));
  },
};

export const mailForwardedChat: Job = {
  name: 'mail-forwarded-chat',
  lane: 'mail',
  on: ['chat.forwarded'],
  async run(context, event) {
    const { customerId } = await chatScope.load(context, event.id);
    const partner = customerId && (await salesMailboxOf(context, customerId));
    // The partner may have stopped taking questions since, and this one must still reach somebody.
    if (!partner) return mailMissedChat.run(context, event);
    await mailTo(context, partner, async () => ({
      ...(await questionIn(context, event.id)),

      branding: await brandingFor(context.db, { customerId }),
    }));
  },
};

/** The answer itself stays in the portal, since it may describe a weakness. */
export const mailUnseenAnswer: Job = {
  name: 'mail-unseen-answer',
  lane: 'mail',
  on: ['chat.answer-unseen'],
  async run(context, { id }) {
    const [chat] = await context.db.select().from(chats).where(eq(chats.id, id));
    if (!chat) return;
    const { projectId, customerId, startedById, topic } = chat;
    const hasProject = projectId !== null && customerId !== null && clientsOf({ projectId, customerId });
    await mailUsers(context, allOf(eq(users.id, startedById), hasProject), () => ({
      subject: t('You have an answer: {topic}', { topic }),
      paragraphs: [t('Your chat has ended with an answer that you have not seen yet.')],
      link: { label: t('Read the answer'), path: `/app/chats/${id}` },
    }));
  },
};
