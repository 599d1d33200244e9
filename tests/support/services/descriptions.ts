import { existsSync, readFileSync } from 'node:fs';
import Ajv from 'ajv';
import Ajv04 from 'ajv-draft-04';
import type { Call, Reply } from './stand-in';

const FOLDER = 'node_modules/.cache/descriptions';
export const hasDescriptions = existsSync(`${FOLDER}/adf.json`);
const OPTIONS = { strict: false, validateFormats: false, validateSchema: false, code: { optimize: false } };
const read = (name: string) => JSON.parse(readFileSync(`${FOLDER}/${name}.json`, 'utf8'));

let adf: ((doc: unknown) => boolean) | undefined;
export const fitsAdfSchema = (doc: unknown) =>
  !hasDescriptions || (adf ??= new Ajv04(OPTIONS).compile(read('adf')))(doc);

let github: { paths: any; ajv: Ajv } | undefined;

/** How a call to a repository, or the reply to it, departs from GitHub's OpenAPI description. */
export function departuresFromGithub({ line, url, body }: Call, [status, reply]: Reply): string[] {
  if (!hasDescriptions || !line.includes(' /repos/')) return [];
  if (!github) {
    // Ajv takes `nullable` only beside a type.
    const text = readFileSync(`${FOLDER}/github.json`, 'utf8');
    const { paths, components } = JSON.parse(text, function (key, value) {
      return key === 'nullable' && !this.type ? undefined : value;
    });
    const ofIssues = Object.entries(paths).filter(([path]) => /^\/repos\/\{owner\}\/\{repo\}($|\/issues)/.test(path));
    github = { paths: { ...Object.fromEntries(ofIssues), components }, ajv: new Ajv(OPTIONS) };
    github.ajv.addSchema({ components: { schemas: components.schemas } }, 'github');
  }
  const { paths, ajv } = github;
  const path = url.pathname.replace(/^\/repos\/[^/]+\/[^/]+/, '/repos/{owner}/{repo}').replace(/\d+/, '{issue_number}');
  const operation = paths[path]?.[line.split(' ')[0]!.toLowerCase()];
  if (!operation) return [`${line} is not described`];
  const problemsIn = (what: string, part: any, value: unknown) => {
    const schema = part?.content?.['application/json'].schema;
    if (!schema) return [];
    part.check ??= ajv.compile(JSON.parse(JSON.stringify(schema).replaceAll('"#/', '"github#/')));
    return part.check(value) ? [] : [`${line}: ${what} ${ajv.errorsText(part.check.errors)}`];
  };
  const known = operation.parameters.map(
    (each: any) => each.name ?? paths.components.parameters[each.$ref.split('/').at(-1)].name,
  );
  const fields = Object.keys(operation.requestBody?.content['application/json'].schema.properties ?? {});
  return [
    ...[...url.searchParams.keys()]
      .filter((name) => !known.includes(name))
      .map((name) => `${line}: no parameter ${name}`),
    ...Object.keys(body || {})
      .filter((name) => !fields.includes(name))
      .map((name) => `${line}: no field ${name}`),
    ...problemsIn('request', operation.requestBody, body),
    ...(status < 300 ? problemsIn('reply', operation.responses[status], reply) : []),
    ...(status < 300 && !operation.responses[status] ? [`${line} never answers ${status}`] : []),
  ];
}
