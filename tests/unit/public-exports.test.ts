import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { SEVERITIES } from '@contract/severity';
import { readImport } from '@server/modules/imports/read';
import { LINES_FILE } from '@server/modules/imports/task';
import { hasSamples, NO_SAMPLES, samplePath } from '../support/samples';

function tally(keys: unknown[], all: unknown[] = []) {
  return Object.fromEntries([...all, ...keys].map((key) => [key, keys.filter((each) => each === key).length]));
}
const rated = (items: any[]) => ({
  firstTitle: items[0].title,
  bySeverity: tally(
    items.map(({ severity }) => severity ?? 'unrated'),
    [...SEVERITIES, 'unrated'],
  ),
});

/** In the manifest's terms. */
function factsOf(lines: any[]) {
  const [templates, projects, [list]] = ['template', 'project', 'checklist'].map((kind) =>
    lines.filter((line) => line.kind === kind),
  ) as [any[], any[], any[]];
  if (list) {
    const { steps } = list;
    return {
      ...{ steps: steps.length, firstId: steps[0].code, firstTitle: steps[0].title },
      groups: new Set(steps.map(({ code }: any) => code.replace(/(\.\d+\.\d+|-\d+)$/, ''))).size,
      sections: new Set(steps.map(({ code }: any) => code.replace(/\.\d+$/, ''))).size,
      byLevel: tally(steps.map(({ level }: any) => level)),
    };
  }
  if (templates.length > 0) {
    const languages = templates.flatMap(({ language, translations }) => [language, ...Object.keys(translations)]);
    return {
      ...rated(templates),
      templates: templates.length,
      languages: tally(languages.map((code) => code.toLowerCase())),
    };
  }
  const images = lines.filter(({ contentType }) => contentType?.startsWith('image/')).map(({ key }) => key);
  return {
    projects: projects.map(({ name, assessments: [round] }) => ({
      ...{ ...rated(round.findings), name, findings: round.findings.length },
      images: images.filter((key) => JSON.stringify(round).includes(key)).length,
    })),
  };
}

test('every public export gives its listed counts', { timeout: 240_000 }, async ({ skip }) => {
  skip(!hasSamples, NO_SAMPLES);
  const manifest = JSON.parse(readFileSync(samplePath('moving-in/manifest.json'), 'utf8'));
  expect(manifest.length).toBeGreaterThan(10);
  for (const { file, format, expected } of manifest) {
    const folder = mkdtempSync(join(tmpdir(), 'sallyport-exports-'));
    const read: any = await readImport({ source: samplePath('moving-in', file), name: 'export', folder });
    const lines = readFileSync(join(folder, LINES_FILE), 'utf8')
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line));
    rmSync(folder, { recursive: true });
    // A project keeps no language of its own.
    for (const project of expected.projects ?? []) delete project.language;
    expect
      .soft({ error: read.error, format: read.format, ...(!read.error && factsOf(lines)) }, file)
      .toMatchObject(expected.fails ? { error: expect.any(String) } : { error: undefined, format, ...expected });
  }
});
