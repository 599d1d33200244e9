import ipaddr from 'ipaddr.js';
import { t } from '@contract/i18n';

/** Whether an outbound call may connect to this IP address: a public one, or one in a range that the operator allows. */
export function isReachable(address: string, allowedRanges: readonly string[]): boolean {
  if (!ipaddr.isValid(address)) return false;
  // This unwraps an IPv4 address that is written as IPv6.
  const ip = ipaddr.process(address);
  // Of IPv6 only 2000::/3 is public. The rest holds further ways to spell an IPv4 address.
  const isPublic = ip.range() === 'unicast' && (ip.kind() === 'ipv4' || ip.match(ipaddr.parseCIDR('2000::/3')));
  return (
    isPublic ||
    allowedRanges
      .map((range) => ipaddr.parseCIDR(range))
      .some(([network, bits]) => network.kind() === ip.kind() && ip.match(network, bits))
  );
}

const OWN_RANGES = ['loopback', 'private', 'uniqueLocal', 'linkLocal', 'carrierGradeNat'];

/** Narrower than "not public": an address that a gateway translates, as NAT64 does, leads outside. */
export const isOwnNetwork = (address: string): boolean =>
  ipaddr.isValid(address) && OWN_RANGES.includes(ipaddr.process(address).range());

/** Why credentials or findings may not be sent to this address. Plain http is only for a private IP address that is allowed. */
export function addressProblem(address: string, allowedRanges: readonly string[]): string | undefined {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  const host = url?.hostname.replace(/^\[|\]$/g, '') ?? '';
  const isPrivate = ipaddr.isValid(host) && !isReachable(host, []);
  if (isPrivate && !isReachable(host, allowedRanges))
    return t('{host} is not a public address. The operator can allow it with OUTBOUND_ALLOW.', { host });
  if (url?.protocol !== 'https:' && !(url?.protocol === 'http:' && isPrivate))
    return t('Enter an address that starts with https://.');
  return url.username || url.password ? t('Leave the user name and password out of the address.') : undefined;
}
