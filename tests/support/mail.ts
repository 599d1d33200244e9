import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import PostalMime from 'postal-mime';

/** The mails in a data folder's outbox to one address, oldest first. */
export async function mailsTo(dataDir: string, address: string) {
  const outbox = join(dataDir, 'outbox');
  const paths = existsSync(outbox)
    ? readdirSync(outbox)
        .filter((name) => name.endsWith('.eml'))
        .map((name) => join(outbox, name))
    : [];
  paths.sort((a, b) => statSync(a).mtimeMs - statSync(b).mtimeMs);
  const mails = await Promise.all(paths.map((path) => PostalMime.parse(readFileSync(path))));
  return mails.filter(({ to }) => to?.some((recipient) => recipient.address === address));
}

export const linkIn = (mail: { text?: string } | undefined) => /https?:\/\/\S+/.exec(mail?.text ?? '')?.[0] ?? '';
export const tokenIn = (mail: { text?: string } | undefined) => /[?&#]token=([^&#]+)/.exec(linkIn(mail))?.[1] ?? '';
