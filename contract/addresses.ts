import ipaddr from 'ipaddr.js';
import type { AssetType } from './schemas/assets';

export interface Target {
  type: AssetType;
  /** The one spelling of this address, under which it is stored and compared. */
  address: string;
}

const HOST_NAME = /^(\*\.)?([a-z0-9_]([a-z0-9_-]{0,61}[a-z0-9])?\.)*[a-z]([a-z0-9-]{0,61}[a-z0-9])?$/;

function ipAddress(text: string): string | undefined {
  if (ipaddr.IPv4.isValidFourPartDecimal(text)) return text;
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
  const last = end.includes('.') ? end : first.replace(/\d+$/, end);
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

/** Understands a host, a range or a URL as someone would paste it. */
export function parseTarget(typed: string): Target | undefined {
  const text = typed.trim();
  const host = ipAddress(text.replace(/^\[(.*)\]$/, '$1'));
  if (host) return { type: 'host', address: host };
  const range = network(text) ?? addressRange(text);
  if (range) return { type: 'network', address: range };
  const url = webAddress(text);
  if (url) return { type: 'web-app', address: url };
  const name = hostName(text);
  return name ? { type: name.startsWith('*.') ? 'domain' : 'host', address: name } : undefined;
}

/** The first and last address of an IP address or a range, as `parseTarget` spells them. Nothing for a name or a URL. */
export function rangeOf(address: string): [string, string] | undefined {
  if (ipAddress(address) && !address.includes('%')) return [address, address];
  if (addressRange(address) === address) return address.split('-') as [string, string];
  if (!network(address) || address.includes('%')) return undefined;
  const family = address.includes(':') ? ipaddr.IPv6 : ipaddr.IPv4;
  return [family.networkAddressFromCIDR(address).toString(), family.broadcastAddressFromCIDR(address).toString()];
}

export function splitTargets(pasted: string): string[] {
  return pasted.split(/[\s,;]+/).filter(Boolean);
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
