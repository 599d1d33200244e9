import fc from 'fast-check';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';
import { expect, test } from 'vitest';
import { toGithubMarkdown, toGitlabMarkdown } from '@server/modules/integrations/markdown';
import { toAdf } from '@server/modules/integrations/jira/adf';
import { toWiki } from '@server/modules/integrations/jira/wiki';
import { proseOf } from '@server/modules/integrations/prose';
import { addressProblem } from '@server/platform/outbound/addresses';
import { seeded } from '../support/fuzz';
import { departuresFromGithub, fitsAdfSchema, hasDescriptions } from '../support/services/descriptions';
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
  ...['# ', '---\n', '| a | b |\n| - | - |\n| ', ' | ', 'word', '/close', '!4', '{noformat}', '[~admin]', '\0', '😀'],
];
const markdown = fc.array(fc.constantFrom(...PIECES), { maxLength: 25, size: 'max' }).map((pieces) => pieces.join(''));
const prose = (text: string) => proseOf('marker', 'https://portal.example/f', [], [{ markdown: text }]);
const nodesOf = (node: any): any[] => [node, ...(node.children ?? []).flatMap(nodesOf)];
const SEEDED = seeded(12, 200);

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

test('outside code, GitLab is sent no command, mention or reference', () => {
  fc.assert(
    fc.property(markdown, (text) => {
      const sent = fromMarkdown(prose(text).fit(65_536, toGitlabMarkdown), {
        extensions: [gfm()],
        mdastExtensions: [gfmFromMarkdown()],
      });
      for (const { type, value } of nodesOf(sent))
        if (type === 'text') expect(value).not.toMatch(/@\w|[#!]\d|^\/close/m);
    }),
    SEEDED,
  );
});

test('Data Center is sent wiki markup in which typed markup stays text', () => {
  const wiki = (text: string) => prose(text).fit(32_767, (tree) => toWiki(tree, 'marker'));
  expect(wiki('Ask [~admin] about !x.png! in C:\\\\temp, **now**\n\n```\n{noformat}\n```')).toBe(
    'Ask \\[\\~admin\\] about \\!x.png\\! in C:&#92;temp, {*}now{*}\n\n{noformat}\n{\u200bnoformat}\n{noformat}\n\n{{marker}}',
  );
});

test.skipIf(!hasDescriptions)(
  'the vendors’ descriptions, from `npm run descriptions`, refuse what is wrong',
  () => {
    expect(fitsAdfSchema({ type: 'doc', version: 1, content: [{ type: 'text', text: 'Bare' }] })).toBe(false);
    const call = {
      line: 'PATCH /repos/a/b/issues/1',
      url: new URL('http://x/repos/a/b/issues/1'),
      body: { state: 'done' },
    };
    expect(departuresFromGithub(call as any, [200, {}])).toEqual([
      expect.stringContaining('request'),
      expect.stringContaining('reply'),
    ]);
  },
  60_000,
);
