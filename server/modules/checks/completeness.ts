import ipaddr from 'ipaddr.js';
import { hostOf, rangeOf } from '@contract/addresses';
import { SEVERITY_LABELS, severityOfScore } from '@contract/severity';
import { countOf } from '@contract/text';
import type { AssetRow } from '../../schema/assets';
import { checkOn, type Rule } from './report';

export const missingParts: Rule = ({ assessment, findings, affected }) => [
  ...(assessment.executiveSummary.trim()
    ? []
    : [
        {
          rule: 'missing-summary',
          message: 'The report has no executive summary.',
          findingId: null,
          field: 'executiveSummary',
        },
      ]),
  ...findings.flatMap((finding) => [
    ...(['evidence', 'remediation'] as const)
      .filter((field) => !finding[field].trim())
      .map((field) => checkOn(finding, field, `missing-${field}`, `has no ${field}.`)),
    ...(affected.get(finding.id)?.length ? [] : [checkOn(finding, 'locations', 'missing-asset', 'names no asset.')]),
  ]),
];

/** Orders as text, with each family apart. */
function sortable(address: string): string {
  const bytes = ipaddr.parse(address).toByteArray();
  return `${bytes.length}:${Buffer.from(bytes).toString('hex')}`;
}

/** Whether an asset is in the scope itself, or is on one of its hosts, under one of its wildcards or in one of its ranges. */
export function coverageOf(scope: AssetRow[]): (asset: Pick<AssetRow, 'address'>) => boolean {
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

export const outsideScope: Rule = ({ findings, affected, scope }) => {
  const isCovered = coverageOf(scope);
  return findings.flatMap((finding) => {
    const [first, ...others] = affected.get(finding.id)?.filter((asset) => !isCovered(asset)) ?? [];
    const more = others.length > 0 ? ` and ${countOf(others.length, 'other asset')}` : '';
    return first
      ? checkOn(finding, 'locations', 'out-of-scope', `names ${first.address}${more} outside the scope.`)
      : [];
  });
};

export const severityAgainstVector: Rule = ({ findings }) =>
  findings.flatMap((finding) => {
    const { severity, cvssScore } = finding;
    if (cvssScore === null || severityOfScore(cvssScore) === severity) return [];
    const scored = `${cvssScore.toFixed(1)}, ${SEVERITY_LABELS[severityOfScore(cvssScore)]}`;
    const problem = `is rated ${SEVERITY_LABELS[severity]}, but its vector gives ${scored}.`;
    return checkOn(finding, 'rating', 'severity-mismatch', problem);
  });
