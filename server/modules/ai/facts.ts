import { parseMarkdown, sourceOf } from '@contract/markdown';
import { nodesOf, plainTextOf } from '@contract/prose';
import type { Fact } from '@contract/schemas/ai';
import { unescaped } from './masking/finder';
import type { FindHosts } from './masking/hosts';
import { MASK_REMAINS } from './masking/masks';

const IDENTIFIER = /\b(?:CVE-\d{4}-\d+|CWE-\d+|GHSA(?:-\w{4}){3}|MS\d\d-\d{3}|F-\d{3,})\b/gi;
const ADDRESS = /\b[a-z][a-z\d+]{1,15}:\/\/[^\s<>"'`)\]]*[^\s<>"'`)\].,;:!?]/gi;
const FIGURE = /\d+(?:[.,]\d+)*/g;

const keyOf = ({ kind, text }: Fact): string =>
  `${kind} ${kind === 'figure' ? text.replaceAll(',', '') : kind === 'identifier' ? text.toUpperCase() : text}`;

/** Hosts, addresses, identifiers and figures. The digits in one of the first three are no figure of their own. */
function factsInWords(text: string, findHosts: FindHosts): Fact[] {
  const facts: Fact[] = [];
  const take = (kind: Fact['kind']) => (found: string) => (facts.push({ kind, text: found }), ' ');
  const hosts = findHosts(text).toSorted((a, b) => a.start - b.start);
  const spaced = hosts.map(({ start }, index) => text.slice(hosts[index - 1]?.end ?? 0, start));
  for (const { start, end } of hosts) take('address')(text.slice(start, end).toLowerCase());
  text.replace(ADDRESS, take('address'));
  [...spaced, text.slice(hosts.at(-1)?.end ?? 0)]
    .join(' ')
    .replace(MASK_REMAINS, take('mask'))
    .replace(IDENTIFIER, take('identifier'))
    .replace(FIGURE, take('figure'));
  return facts;
}

function factsIn(markdown: string, findHosts: FindHosts): Fact[] {
  const facts: Fact[] = [];
  for (const node of nodesOf(parseMarkdown(markdown))) {
    if (node.type === 'code' || node.type === 'inlineCode') facts.push({ kind: 'code', text: node.value });
    if (node.type === 'image') facts.push({ kind: 'image', text: sourceOf(node, markdown) });
    if (node.type === 'link' && sourceOf(node, markdown).startsWith('['))
      facts.push({ kind: 'address', text: node.url });
  }
  return [...facts, ...factsInWords(plainTextOf(markdown), findHosts)];
}

function missingFrom(facts: Fact[], others: Fact[]): Fact[] {
  const present = new Set(others.map(keyOf));
  return [...new Map(facts.map((fact) => [keyOf(fact), fact])).values()].filter((fact) => !present.has(keyOf(fact)));
}

/** What `output` states that none of the inputs does. The inputs are not parsed, since they may be a whole report. */
export function addedFacts(inputs: string[], output: string, findHosts: FindHosts): Fact[] {
  const given = inputs.flatMap((input) => factsInWords(unescaped(input), findHosts));
  const stated = factsIn(output, findHosts).filter(({ kind }) => kind !== 'code');
  const isCopied = ({ kind, text }: Fact): boolean =>
    (kind === 'image' || text.includes('/')) && inputs.some((input) => input.includes(text));
  return missingFrom(stated, given).filter((fact) => !isCopied(fact));
}

/** The code, addresses, images and identifiers of `input` that did not come back as they were. */
export function lostFacts(input: string, output: string, findHosts: FindHosts): Fact[] {
  const kept = factsIn(input, findHosts).filter(({ kind }) => kind !== 'figure');
  return missingFrom(kept, factsIn(output, findHosts));
}
