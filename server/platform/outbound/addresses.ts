import ipaddr from 'ipaddr.js';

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
