import { capitalize } from '@contract/text';

export interface Invitee {
  name: string;
  email: string;
}

const ADDRESS = /(?<![^\s<>,;"()])[^\s<>,;"()]+@[^\s<>,;"()]+/g;
const tidy = (text: string): string => text.replace(/[<>"()\s,;]+/g, ' ').trim();

/** Reads addresses as mail programs and spreadsheets copy them. A line without one is returned as `unread`. */
export function readPastedList(text: string): { invitees: Invitee[]; unread: string[] } {
  const invitees = new Map<string, Invitee>();
  const unread: string[] = [];
  for (const line of text.split('\n').filter((each) => each.trim())) {
    const addresses = line.match(ADDRESS) ?? [];
    const around = line.split(ADDRESS);
    if (addresses.length === 0) unread.push(line.trim());
    for (const [index, address] of addresses.entries()) {
      const email = address.toLowerCase();
      const given = tidy(addresses.length === 1 ? around.join(' ') : (around[index] ?? ''));
      const guessed = email
        .replace(/@.*/, '')
        .split(/[._-]+/)
        .map(capitalize)
        .join(' ');
      if (!invitees.has(email)) invitees.set(email, { email, name: given || guessed });
    }
  }
  return { invitees: [...invitees.values()], unread };
}
