import ipaddr from 'ipaddr.js';
import { parseTarget, rangeOf } from '@contract/addresses';
import { formatDate, type CalendarDate } from '@contract/dates';
import { t } from '@contract/i18n';
import { excludedIn } from '../../../access/coverage';

const MOST_ADDRESSES = 4096n;

export interface RunFacts {
  /** The operator's ranges. With none, scanning is off. */
  allowedRanges: string[];
  hasNmap: boolean;
  day: CalendarDate;
  /** The latest signature of each of the project's assessments that is being tested and is not on hold. */
  authorizations: { startsOn: CalendarDate; endsOn: CalendarDate; addresses: string[]; exclusions: string }[];
  /** The addresses in the project's scope now. */
  scope: string[];
  /** `resolved` is what a name resolves to. A name that has not been looked up yet is judged as a name alone. */
  targets: { address: string; resolved?: string[] }[];
}

interface Span {
  bytes: number;
  first: bigint;
  last: bigint;
}

function spanOf(address: string): Span | undefined {
  const ends = rangeOf(address)?.map((end) => ipaddr.parse(end).toByteArray());
  const [first, last] = ends?.map((bytes) => bytes.reduce((sum, byte) => sum * 256n + BigInt(byte), 0n)) ?? [];
  return first !== undefined && last !== undefined ? { bytes: ends?.[0]?.length ?? 4, first, last } : undefined;
}

function addressesIn({ bytes, first, last }: Span): string[] {
  return Array.from({ length: Number(last - first) + 1 }, (_, offset) =>
    ipaddr
      .fromByteArray(
        Array.from({ length: bytes }, (__, place) =>
          Number(((first + BigInt(offset)) >> BigInt(8 * (bytes - 1 - place))) & 255n),
        ),
      )
      .toString(),
  );
}

const holds = (outer: Span, inner: Span): boolean =>
  outer.bytes === inner.bytes && outer.first <= inner.first && inner.last <= outer.last;
const overlap = (a: Span, b: Span): boolean => a.bytes === b.bytes && a.first <= b.last && b.first <= a.last;

/**
 * Decides whether the portal may scan these targets, and starts nothing. What it returns are addresses written out
 * from numbers, so no typed text ever reaches nmap.
 */
export function decideRun({
  allowedRanges,
  hasNmap,
  day,
  authorizations,
  scope,
  targets,
}: RunFacts): { refusal: string } | { addresses: string[] } {
  if (allowedRanges.length === 0) return { refusal: t('Running scans is switched off on this portal.') };
  if (!hasNmap) return { refusal: t('nmap is not installed on the server.') };
  const signed = authorizations.filter(({ startsOn, endsOn }) => startsOn <= day && day <= endsOn);
  if (signed.length === 0)
    return {
      refusal: t('No assessment that is being tested, and is not on hold, is authorized for {day}.', {
        day: formatDate(day),
      }),
    };
  const allowed = allowedRanges.flatMap((range) => spanOf(range) ?? []);
  // Exclusions are prose. Any address or name in them is taken at its word.
  const excluded = signed.flatMap(({ exclusions }) => excludedIn(exclusions)).map(({ address }) => address);

  const spans: Span[] = [];
  for (const { address, resolved } of targets) {
    const refuse = (reason: string): { refusal: string } => ({ refusal: `${address.slice(0, 100)} ${reason}.` });
    const target = parseTarget(address);
    if (target?.address !== address || target.type === 'domain') return refuse(t('is not a host, a range or a URL'));
    if (!scope.includes(address)) return refuse(t("is not in the project's scope"));
    if (!signed.some(({ addresses }) => addresses.includes(address)))
      return refuse(t('is not in the signed authorization'));
    if (resolved?.length === 0) return refuse(t('does not resolve to an address'));
    const own = (resolved ?? [address]).flatMap((each) => spanOf(each) ?? []);
    if (
      excluded.some(
        (word) =>
          word === address || own.some((span) => [spanOf(word) ?? []].flat().some((other) => overlap(span, other))),
      )
    ) {
      return refuse(t("is, or holds an address that is, named in the authorization's exclusions"));
    }
    if (!own.every((span) => allowed.some((range) => holds(range, span))))
      return refuse(t('is outside the ranges that the operator allows'));
    spans.push(...own);
  }
  if (spans.reduce((sum, { first, last }) => sum + last - first + 1n, 0n) > MOST_ADDRESSES)
    return {
      refusal: t('One scan covers at most {addresses, plural, one {# address} other {# addresses}}.', {
        addresses: Number(MOST_ADDRESSES),
      }),
    };
  if (new Set(spans.map(({ bytes }) => bytes)).size > 1)
    return { refusal: t('Scan IPv4 and IPv6 targets separately.') };
  return { addresses: [...new Set(spans.flatMap(addressesIn))] };
}
