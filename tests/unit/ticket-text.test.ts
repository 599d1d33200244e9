import fc from 'fast-check';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';
import { expect, test } from 'vitest';
import { toGithubMarkdown } from '@server/modules/integrations/github/markdown';
import { toAdf } from '@server/modules/integrations/jira/adf';
import { proseOf } from '@server/modules/integrations/prose';
import { addressProblem } from '@server/platform/outbound/addresses';
import { isValidAdf } from '../support/services/jira';

const PIECES = [
  ...[
    '@root',
    '#12',
    'a/b#3',
    'GH-7',
    '&#64;x',
    'https://github.com/a/b/issues/1',
    '[t](https://github.com/a/b/pull/2)',
    '<img src=x>',
  ],
  ...[
    '![i](https://example.com/i.png)',
    '[j](javascript:x)',
    '`',
    '``',
    '```\n',
    '*',
    '**',
    '~~',
    '_',
    '\\',
    ' ',
    '\n',
    '\n\n',
    '> ',
    '- ',
    '1. ',
  ],
  ...['# ', '---\n', '| a | b |\n| - | - |\n| ', ' | ', 'word', '\0', '😀'],
];
const markdown = fc.array(fc.constantFrom(...PIECES), { maxLength: 25, size: 'max' }).map((pieces) => pieces.join(''));
const prose = (text: string) => proseOf('marker', 'https://portal.example/f', [], [{ markdown: text }]);
const nodesOf = (node: any): any[] => [node, ...(node.children ?? []).flatMap(nodesOf)];
const SEEDED = { seed: 12, numRuns: 200 };

test('outside code, GitHub is sent no mention, reference, HTML or image', () => {
  fc.assert(
    fc.property(markdown, (text) => {
      const sent = fromMarkdown(prose(text).fit(65_536, toGithubMarkdown), {
        extensions: [gfm()],
        mdastExtensions: [gfmFromMarkdown()],
      });
      for (const { type, value, url } of nodesOf(sent)) {
        expect(type).not.toMatch(/html|image/);
        if (type === 'text' || type === 'link')
          expect(value ?? url).not.toMatch(/@\w|#\d|\bGH-\d|\/(issues|pull)\/\d|^javascript/);
      }
    }),
    SEEDED,
  );
});

test('Jira is sent a valid document, whatever the text', () => {
  const isValid = (text: string) => isValidAdf(prose(text).fit(32_767, (tree) => toAdf(tree, 'marker')));
  fc.assert(fc.property(markdown, isValid), SEEDED);
  expect([`${'> '.repeat(500)}deep`, '*a* '.repeat(3000)].map(isValid)).toEqual([true, true]);
});

test('credentials go over plain http only to a private address that the operator allows', () => {
  const allowed = ['10.0.0.0/8'];
  for (const address of ['https://jira.example', 'http://10.1.2.3:8080'])
    expect(addressProblem(address, allowed)).toBeUndefined();
  for (const address of ['http://jira.example', 'jira.example', 'ftp://10.1.2.3'])
    expect(addressProblem(address, allowed)).toMatch(/https/);
  expect(addressProblem('https://192.168.0.1', allowed)).toMatch(/OUTBOUND_ALLOW/);
  expect(addressProblem('https://me:secret@jira.example', allowed)).toMatch(/password/);
});
