import ipaddr from 'ipaddr.js';
import { hostOf, parseTarget, rangeOf, wordsIn, type Target } from '@contract/addresses';
import type { AssetRow } from '../schema/assets';

/** Orders as text, with each family apart. */
function sortable(address: string): string {
  const bytes = ipaddr.parse(address).toByteArray();
  return `${bytes.length}:${Buffer.from(bytes).toString('hex')}`;
}

/** Whether an asset is in the scope itself, or is on one of its hosts, under one of its wildcards or in one of its ranges. */
export function coverageOf(
  scope: Pick<AssetRow, 'address' | 'aliases' | 'hosts'>[],
): (asset: Pick<AssetRow, 'address'>) => boolean {
  const addresses = scope.flatMap(({ address, aliases }) => [address, ...aliases]);
  const hosts = new Set([...addresses, ...scope.flatMap((asset) => asset.hosts)]);
  const ranges = addresses.flatMap((address) => [rangeOf(address)?.map(sortable) ?? []]).filter(({ length }) => length);
  return ({ address }) => {
    const host = hostOf(address);
    const [first, last] = (rangeOf(address) ?? rangeOf(host))?.map(sortable) ?? [];
    if (hosts.has(address)) return true;
    if (first && last)
      return ranges.some(([from = '', to = '']) => from <= first && last <= to) || (first === last && hosts.has(host));
    const labels = host.split('.');
    return hosts.has(host) || labels.some((_label, at) => at > 0 && hosts.has(`*.${labels.slice(at).join('.')}`));
  };
}

/** The addresses that an authorization's exclusions name, among their other words. */
export const excludedIn = (exclusions: string): Target[] =>
  wordsIn(exclusions.replace(/[()"“”]|\.(?=\s|$)/g, ' ')).flatMap((word) => parseTarget(word) ?? []);
