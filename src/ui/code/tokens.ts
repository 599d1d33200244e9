import bash from 'highlight.js/lib/languages/bash';
import csharp from 'highlight.js/lib/languages/csharp';
import http from 'highlight.js/lib/languages/http';
import java from 'highlight.js/lib/languages/java';
import javascript from 'highlight.js/lib/languages/javascript';
import json from 'highlight.js/lib/languages/json';
import php from 'highlight.js/lib/languages/php';
import powershell from 'highlight.js/lib/languages/powershell';
import python from 'highlight.js/lib/languages/python';
import sql from 'highlight.js/lib/languages/sql';
import xml from 'highlight.js/lib/languages/xml';
import yaml from 'highlight.js/lib/languages/yaml';
import { createLowlight } from 'lowlight';

export const LANGUAGE_LABELS = {
  http: 'HTTP',
  bash: 'Shell',
  csharp: 'C#',
  xml: 'HTML, XML',
  java: 'Java',
  javascript: 'JavaScript',
  json: 'JSON',
  php: 'PHP',
  powershell: 'PowerShell',
  python: 'Python',
  sql: 'SQL',
  yaml: 'YAML',
};

const lowlight = createLowlight({
  bash,
  csharp,
  http,
  java,
  javascript,
  json,
  php,
  powershell,
  python,
  sql,
  xml,
  yaml,
});
// Some grammars take quadratic time, so code is read in pieces, of whole lines if it can be.
const PIECE = /[^]{1,2000}$|[^]{1000,1999}\n|[^]{1,2000}(?![\udc00-\udfff])/g;
// This runs on each keystroke.
const LONGEST = 20_000;

export interface Token {
  text: string;
  /** Class names, which `proseStyles` styles. */
  kind?: string;
}

type Tree = ReturnType<typeof lowlight.highlight>['children'];

function flatten(nodes: Tree, kind?: string): Token[] {
  return nodes.flatMap((node) => {
    if (node.type === 'element') return flatten(node.children, (node.properties.className as string[]).join(' '));
    return node.type === 'text' ? { text: node.value, kind } : [];
  });
}

export function tokensOf(code: string, language?: string | null): Token[] {
  if (!language || code.length > LONGEST || !lowlight.registered(language)) return [{ text: code }];
  return (code.match(PIECE) ?? []).flatMap((piece) => flatten(lowlight.highlight(language, piece).children));
}
