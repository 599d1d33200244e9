import ipaddr from 'ipaddr.js';
import type { Found } from './masks';

const INTERNAL = 'local localdomain internal intranet corp lan home private lab test example invalid svc dmz prod';
/** These end a host's name even with more behind them, as in `db.example.com.bak`. */
const SURE_ENDING = new RegExp(`\\.(?:com|net|org|${INTERNAL.replaceAll(' ', '|')})(?![\\p{L}\\p{N}])`, 'iu');
/** Public references that every report cites. */
const PUBLIC = /^(?:[a-z]+\.)?(?:owasp\.org|mitre\.org|nist\.gov|cve\.org|first\.org|ietf\.org|rfc-editor\.org)$/i;

const DOTTED = /[\p{L}\p{N}](?:[\p{L}\p{N}_.-]*[\p{L}\p{N}])?/gu;
const IPV4 = /(?<!\d)(?<!\d\.)\d{1,3}(?:\.\d{1,3}){3}(?!\d)/g;
const IPV6 = /(?<![\w:])[\da-f:]{3,39}(?![\w:])/gi;
const MAILBOX = /[\p{L}\p{N}_.+-]{1,64}@$/u;
/** What comes before a host whose name need have no dot. */
const LEAD_IN = /(?::\/\/|\bhost(?:name)?: {0,3}|(?:^|\s)\\\\)$/i;
const LOOK_BACK = 66;

export type FindHosts = (text: string) => Found[];

/** Finds names under a real or an internal top-level domain, IP addresses and mail addresses. `document.cookie` is none. */
export async function hostFinder(): Promise<FindHosts> {
  const { parse } = await import('tldts');
  const isDomain = (name: string): boolean =>
    name.includes('.') && (SURE_ENDING.test(name) || parse(`a.${name.split('.').at(-1)}`).isIcann === true);

  return (text) => {
    const found: Found[] = [];
    for (const { 0: name, index } of text.matchAll(DOTTED)) {
      const mayFollow = /[@/:\\]/.test(text.slice(Math.max(0, index - 4), index));
      const before = mayFollow ? text.slice(Math.max(0, index - LOOK_BACK), index) : '';
      const mailbox = before.endsWith('@') ? MAILBOX.exec(before)?.[0] : undefined;
      const end = index + name.length;
      if (mailbox) found.push({ kind: 'EMAIL', start: index - mailbox.length, end });
      else if ((isDomain(name) || LEAD_IN.test(before)) && !PUBLIC.test(name))
        found.push({ kind: 'HOST', start: index, end });
    }
    for (const { 0: address, index } of [...text.matchAll(IPV4), ...text.matchAll(IPV6)]) {
      const isAddress = address.includes('.') || (/\d/.test(address) && ipaddr.IPv6.isValid(address));
      if (isAddress) found.push({ kind: 'HOST', start: index, end: index + address.length });
    }
    return found;
  };
}
