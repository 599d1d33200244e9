import { SEVERITIES, type Severity } from '@contract/severity';
import { at, listAt, textAt, textsAt } from '../../../platform/loose-json';
import { byScore, cweIn, paragraphs, type Sink } from './format';
import type { JsonFormat } from './json';

const LEVELS = new Map<string, Severity>([
  ['error', 'high'],
  ['warning', 'medium'],
  ['note', 'low'],
  ['none', 'info'],
]);

function ruleOf(result: unknown, tool: unknown): unknown {
  const extension = textAt(result, 'rule', 'toolComponent', 'index');
  const rules = extension ? listAt(tool, 'extensions', extension, 'rules') : listAt(tool, 'driver', 'rules');
  const id = textAt(result, 'ruleId') || textAt(result, 'rule', 'id');
  return (
    at(rules, textAt(result, 'ruleIndex')) ??
    at(rules, textAt(result, 'rule', 'index')) ??
    rules.find((rule) => textAt(rule, 'id') === id)
  );
}

function statedSeverity(owner: unknown): Severity | undefined {
  const stated = textAt(owner, 'properties', 'security-severity');
  return byScore(stated) ?? SEVERITIES.find((severity) => severity === stated.toLowerCase());
}

function severityOf(result: unknown, rule: unknown): Severity {
  const level = textAt(result, 'level') || textAt(rule, 'defaultConfiguration', 'level');
  const isFailure = (textAt(result, 'kind') || 'fail') === 'fail';
  return (
    statedSeverity(result) ??
    statedSeverity(rule) ??
    (isFailure ? (LEVELS.get(level.toLowerCase()) ?? 'medium') : 'info')
  );
}

function readResult(result: unknown, tool: unknown, target: string, sink: Sink): void {
  if (['pass', 'notApplicable'].includes(textAt(result, 'kind'))) return;
  const rule = ruleOf(result, tool);
  const location = at(result, 'locations', 0, 'physicalLocation');
  const ruleId = textAt(result, 'ruleId') || textAt(result, 'rule', 'id') || textAt(rule, 'id');
  const said = ruleId ? '' : (textAt(result, 'message', 'text').split('\n', 1)[0] ?? '');
  sink.observation({
    target,
    ruleId,
    title: textAt(rule, 'shortDescription', 'text') || textAt(rule, 'name') || said,
    severity: severityOf(result, rule),
    place: [textAt(location, 'artifactLocation', 'uri'), textAt(location, 'region', 'startLine')]
      .filter(Boolean)
      .join(':'),
    description: textAt(rule, 'fullDescription', 'text'),
    remediation: textAt(rule, 'help', 'text'),
    evidence: paragraphs(textAt(result, 'message', 'text'), textAt(location, 'region', 'snippet', 'text')),
    references: textsAt(rule, 'helpUri'),
    cwe: cweIn(` ${textsAt(rule, 'properties', 'tags').join()}`),
  });
}

export const sarif: JsonFormat = {
  format: 'sarif',
  tool: 'sarif',
  keys: { object: ['runs'] },
  async read(file, sink) {
    // A run may describe its tool after its results, so the file is read twice.
    const [tools, repositories] = [new Map<unknown, unknown>(), new Map<unknown, string>()];
    await file.walk({
      '$.runs.*.tool': (tool, [, run]) => tools.set(run, tool),
      '$.runs.*.versionControlProvenance': (sources, [, run]) =>
        repositories.set(run, textAt(sources, 0, 'repositoryUri')),
    });
    const targetOf = (run: unknown): string =>
      `${textAt(tools.get(run), 'driver', 'name')} ${repositories.get(run) ?? ''}`.trim();
    for (const run of tools.keys()) sink.covered(targetOf(run));
    await file.walk({
      '$.runs.*.results.*': (result, [, run]) => readResult(result, tools.get(run), targetOf(run), sink),
    });
  },
};
