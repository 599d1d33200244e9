import { eq } from 'drizzle-orm';
import { CHAT_TOPICS, type ChatStart } from '@contract/chat';
import { closeChat, joinChat, joinedChat, markRead, ownActiveChat, postMessage, startChat } from '../modules/chat';
import { theRow } from '../platform/database/sql';
import { chatPreferences, chats } from '../schema/chat';
import type { World } from './world';

/** A finished chat. The two take turns, and the customer begins. */
async function converse(
  world: World,
  day: number,
  [customer, staff]: [string, string],
  start: ChatStart,
  ...turns: string[]
): Promise<void> {
  const opening = world.as(customer, day);
  await startChat(opening, start);
  const { id } = theRow(await opening.db.select().from(chats).where(eq(chats.status, 'waiting')));
  await joinChat(world.as(staff, day), id);
  for (const [turn, message] of turns.entries()) {
    const work = world.as(turn % 2 === 0 ? staff : customer, day);
    await postMessage(work, turn % 2 === 0 ? joinedChat(work, id) : ownActiveChat(work), { message });
  }
  await closeChat(world.as(staff, day), id);
  for (const reader of [customer, staff]) await markRead(world.as(reader, day), id);
  world.ids.set(`${customer}.chat`, id);
}

const SAVED_REPLIES = [
  { name: 'Retest', text: 'Open the finding and ask for a retest once the fix is live. We answer within a week.' },
  {
    name: 'Credentials',
    text: 'Please do not paste passwords here. The assessment’s Credentials tab keeps them encrypted.',
  },
];

export async function addChats(world: World): Promise<void> {
  await world
    .asSystem(-30)
    .db.insert(chatPreferences)
    .values({ userId: world.id('engineer'), savedReplies: SAVED_REPLIES });
  await converse(
    world,
    -20,
    ['customer-member', 'engineer'],
    {
      topic: CHAT_TOPICS.engineer,
      projectId: world.id('alder-web.project'),
      message: 'Is stripping <script> tags from the subject enough for the support inbox finding?',
    },
    'No. Our proof used <img src=x onerror=…>, which has no script tag. Write the subject with textContent and leave the stored text as it is.',
    'That is a one-line change. Should we clean the old messages too?',
    'Not once the output is safe. Ask for a retest when it is live and I will check both views.',
  );
  await converse(
    world,
    -6,
    ['customer-admin', 'sales'],
    {
      topic: CHAT_TOPICS.sales,
      message: 'We launch a banking app in the spring. Does the web application test cover it?',
    },
    'Only the servers behind it. What the app stores on the phone needs a mobile test. Is it on both Android and iOS?',
    'Both, with an API of its own.',
    'Then a mobile test with the API in scope. Your partner will send a quote tomorrow.',
  );
  await converse(
    world,
    -3,
    ['vendor-admin', 'sales'],
    {
      topic: CHAT_TOPICS.sales,
      message: 'A charity of ours has one small donation site. What is the smallest sensible test?',
    },
    'A single web application test. With two roles and about twenty pages it comes to five days.',
  );
}
