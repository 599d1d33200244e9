import ipaddr from 'ipaddr.js';
import type { AssetType } from './schemas/assets';

export interface Target {
  type: AssetType;
  /** The one spelling of this address, under which it is stored and compared. */
  address: string;
}

const HOST_NAME = /^(\*\.)?([a-z0-9_]([a-z0-9_-]{0,61}[a-z0-9])?\.)*[a-z]([a-z0-9-]{0,61}[a-z0-9])?$/;

/** The library finds out by throwing, which costs more than all the rest of reading an address. */
const isIpv4 = (text: string): boolean => /^\d+(\.\d+){3}$/.test(text) && ipaddr.IPv4.isValidFourPartDecimal(text);

function ipAddress(text: string): string | undefined {
  if (isIpv4(text)) return text;
  return text.includes(':') && ipaddr.IPv6.isValid(text) ? ipaddr.IPv6.parse(text).toRFC5952String() : undefined;
}

function hostName(text: string): string | undefined {
  const wildcard = text.startsWith('*.') ? '*.' : '';
  const name = text.slice(wildcard.length);
  if (/[\s/:@?#\\]/.test(name) || !URL.canParse(`http://${name}`)) return undefined;
  // URL turns an international name into its ASCII form.
  const ascii = wildcard + new URL(`http://${name}`).hostname.replace(/\.$/, '');
  return ascii.length <= 253 && HOST_NAME.test(ascii) ? ascii : undefined;
}

function network(text: string): string | undefined {
  const [, address = '', bits = ''] = /^(.+)\/(\d{1,3})$/.exec(text) ?? [];
  if (!ipAddress(address) || !ipaddr.isValidCIDR(text)) return undefined;
  const family = address.includes(':') ? ipaddr.IPv6 : ipaddr.IPv4;
  return `${ipAddress(family.networkAddressFromCIDR(text).toString())}/${Number(bits)}`;
}

/** `192.0.2.10-192.0.2.20`, or `192.0.2.10-20` as Nmap writes it. */
function addressRange(text: string): string | undefined {
  const [, first = '', end = ''] = /^([\d.]+)-([\d.]+)$/.exec(text) ?? [];
  const last = end.includes('.') ? end : first.slice(0, first.lastIndexOf('.') + 1) + end;
  if (!ipAddress(first) || !ipAddress(last)) return undefined;
  const [from, to] = [first, last].map((each) =>
    ipaddr
      .parse(each)
      .toByteArray()
      .reduce((sum, byte) => sum * 256 + byte),
  );
  return Number(from) < Number(to) ? `${first}-${last}` : undefined;
}

function webAddress(text: string): string | undefined {
  if (!/^https?:\/\//i.test(text) || !URL.canParse(text)) return undefined;
  const url = new URL(text);
  url.hostname = url.hostname.replace(/\.$/, '');
  const address = url.origin + (url.pathname === '/' && !url.search ? '' : url.pathname + url.search);
  // Longer ones do not fit a database index.
  return address.length <= 2000 ? address : undefined;
}

const IPV4 = String.raw`\d{1,3}(?:\.\d{1,3}){3}`;
const SPACED = new RegExp(
  String.raw`(${IPV4})(?: *(?:[-–—]|to) *(?=${IPV4}|\d{1,3}(?![\w.:]| \p{L}))| *(\/) *(?=\d)| +(?=255\.))`,
  'gu',
);

/** Closes the gaps in `192.0.2.10 - 192.0.2.20`, `192.0.2.0 /24` and `192.0.2.0 255.255.255.0`. */
const joined = (text: string): string =>
  text.replace(SPACED, (all, first: string, slash?: string) => first + (slash || all.trim() === first ? '/' : '-'));

/** Other spellings of IPv4 addresses and ranges, as the usual one. */
function respelled(text: string): string {
  if (!/^\d+\.[\d.*/-]+$/.test(text)) return text;
  // Padded to three digits is how lists are made to sort. Anything else with a leading zero could be octal.
  const plain = text.replace(/\b\d{3}(?:\.\d{3}){3}\b/g, (padded) => padded.split('.').map(Number).join('.'));
  const [, known = '', stars = ''] = /^([\d.]{1,15}?)((?:\.\*){1,3})$/.exec(plain) ?? [];
  if (stars) return `${known}${stars.replaceAll('*', '0')}/${32 - stars.length * 4}`;
  const [address, mask = ''] = plain.split('/');
  const bits = isIpv4(mask) ? ipaddr.IPv4.parse(mask).prefixLengthFromSubnetMask() : null;
  return bits ? `${address}/${bits}` : plain;
}

/** One port of a host, which is less than the host, or a page that was written without its scheme. */
function partOfHost(text: string): Target | undefined {
  const [, written = '', port, path] = /^(\[[^\]]+\]|[^\s/:@]+)(?::(\d{1,5}))?(\/.*)?$/.exec(text) ?? [];
  const host = ipAddress(written.replace(/^\[(.*)\]$/, '$1')) ?? hostName(written);
  if (!host || host.startsWith('*') || (port !== undefined && (Number(port) < 1 || Number(port) > 65_535)))
    return undefined;
  if (path === undefined)
    return port ? { type: 'host', address: `${host.includes(':') ? `[${host}]` : host}:${Number(port)}` } : undefined;
  // After an address, digits are a range that is mistyped.
  const isPage = ipAddress(host) ? !/^\/[\d.]*$/.test(path) : host.includes('.');
  const url = isPage ? webAddress(`${port === '80' ? 'http' : 'https'}://${text}`) : undefined;
  return url ? { type: 'web-app', address: url } : undefined;
}

/** Understands a host, a range or a URL as someone would paste it. */
export function parseTarget(typed: string): Target | undefined {
  const text = respelled(joined(typed.trim()));
  const host = ipAddress(text.replace(/^\[(.*)\]$/, '$1'));
  if (host) return { type: 'host', address: host };
  const range = network(text) ?? addressRange(text);
  if (range) return { type: 'network', address: range };
  const url = webAddress(text);
  if (url) return { type: 'web-app', address: url };
  const name = hostName(text);
  return name ? { type: name.startsWith('*.') ? 'domain' : 'host', address: name } : partOfHost(text);
}

/** The first and last address of an IP address or a range, as `parseTarget` spells them. Nothing for a name or a URL. */
export function rangeOf(address: string): [string, string] | undefined {
  if (ipAddress(address) && !address.includes('%')) return [address, address];
  if (addressRange(address) === address) return address.split('-') as [string, string];
  if (!network(address) || address.includes('%')) return undefined;
  const family = address.includes(':') ? ipaddr.IPv6 : ipaddr.IPv4;
  return [family.networkAddressFromCIDR(address).toString(), family.broadcastAddressFromCIDR(address).toString()];
}

/** Every word of a text, with each range in one piece. */
export function wordsIn(text: string): string[] {
  return joined(text)
    .split(/[\s,;]+/)
    .filter(Boolean);
}

const BULLET = /^[\s>]*(?:[•◦▪●‣·\uf0b7]|[-*–—o](?=\s)|\d{1,3}[.)](?=\s))/u;
const LABEL = /^[\p{L} ]{1,40}:(?=\s|$)/u;
const REMARK = /(?<=\s)\([^()]*\)|\s[-–—#] .*$/gs;
/** A line that takes something out of scope must not put it in. */
const RESERVATION = /\b(not|no|never|don.?t|out.of.scope|exclu\w*|except|without|only)\b/i;

/** The targets in a list, also one that is pasted from a mail with bullets, headings and remarks. */
export function splitTargets(pasted: string): string[] {
  return pasted.split(/\r\n|\n|\r/).flatMap((typed) => {
    const line = joined(typed.replace(BULLET, '').trim());
    const said = [LABEL.exec(line)?.[0], ...(line.match(REMARK) ?? [])].join(' ');
    return RESERVATION.test(said) ? line : wordsIn(line.replace(LABEL, '').replace(REMARK, ' '));
  });
}

/** A host and the place on it, for what a finding names as affected. Nothing for prose. */
export function locationOf(typed: string): { target: Target; place: string } | undefined {
  const target = /[.:]/.test(typed) ? parseTarget(typed) : undefined;
  if (target?.type === 'web-app') {
    const { origin } = new URL(target.address);
    return { target: { type: 'web-app', address: origin }, place: target.address.slice(origin.length).slice(0, 500) };
  }
  const port =
    target?.type === 'host' && hostOf(target.address) !== target.address && /:\d+$/.exec(target.address)?.[0];
  return port
    ? { target: { type: 'host', address: hostOf(target.address) }, place: port }
    : target && { target, place: '' };
}

/** The bare host in whatever a scanner wrote: no scheme, user, port or path. It is not validated. */
export function hostOf(written: string): string {
  const authority = written
    .trim()
    .toLowerCase()
    .replace(/^[a-z][a-z0-9+.-]*:\/\//, '')
    .replace(/[/?#].*$/s, '')
    .replace(/^.*@/s, '');
  const bare = /^\[([^\]]*)\]/.exec(authority)?.[1] ?? authority.replace(/^([^:]*):\d*$/, '$1');
  return ipAddress(bare) ?? bare.replace(/\.$/, '');
}
