const LONGEST = 2000;
const LABEL = /^\w[\w-]{0,62}$/;
const MAILBOX = /^[\w.+%-]+@[a-z\d-]+(\.[a-z\d-]+)*$/i;

const encoded = (text: string): string =>
  text.replace(/%(?![0-9a-f]{2})|[^\w\-.~:/?@!$&'()*+,;=%]/giu, encodeURIComponent);

/** A link as a strictly valid URI, or nothing if it has none. Word refuses a whole file over one that is not. */
export function addressOf(link: string): string | undefined {
  if (link.length > LONGEST || !URL.canParse(link)) return undefined;
  const { protocol, username, password, host, hostname, pathname, search, hash } = new URL(link);
  const rest = encoded(pathname + search) + (hash && `#${encoded(hash.slice(1))}`);
  if (protocol === 'mailto:') return MAILBOX.test(pathname) ? protocol + rest : undefined;
  const user = username && `${encoded(username)}${password && `:${encoded(password)}`}@`;
  const isHost =
    hostname.startsWith('[') ||
    hostname
      .replace(/\.$/, '')
      .split('.')
      .every((label) => LABEL.test(label));
  return isHost ? `${protocol}//${user}${host}${rest}` : undefined;
}
