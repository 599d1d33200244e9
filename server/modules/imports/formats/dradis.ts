import { t } from '@contract/i18n';
import { readSeverity } from '@contract/typed-values';
import { DOMParser, type Element } from '@xmldom/xmldom';
import { fromPlainText } from '@contract/markdown';
import type { Unpacked } from '../../../platform/archives';
import { messageOf } from '../../../platform/errors';
import { textAt } from '../../../platform/loose-json';
import { UnreadableFile } from '../../../platform/unreadable';
import type { DraftFinding } from '../items';
import type { Plan } from '../plan';
import { textsFor } from '../texts';
import { affecting, byNames, notesFile, ownFields, paragraphs, reportTexts } from './common';

const HOST_NODE = '1';

const childrenOf = (parent: Element | undefined, ...path: string[]): Element[] =>
  path.reduce<Element[]>(
    (found, name) =>
      found.flatMap((each) => [...each.childNodes].filter((node) => node.nodeName === name) as Element[]),
    parent ? [parent] : [],
  );
const textIn = (parent: Element | undefined, name: string): string =>
  childrenOf(parent, name)[0]?.textContent?.trim() ?? '';

/** A text is a run of fields, each opened by a line such as `#[Title]#`. */
function fieldsIn(text: string): [string, string][] {
  const [before = '', ...parts] = text.replaceAll('\r\n', '\n').split(/^#\[(.{1,200}?)\]#[ \t]*$/m);
  const named = parts.flatMap((name, index): [string, string][] =>
    index % 2 ? [] : [[name, (parts[index + 1] ?? '').trim()]],
  );
  return before.trim() ? [['Details', before.trim()], ...named] : named;
}

function propertiesOf(node: Element): unknown {
  try {
    return JSON.parse(textIn(node, 'properties') || '{}');
  } catch {
    return {};
  }
}

function parsed(xml: string): Element {
  try {
    return new DOMParser({ onError: () => undefined }).parseFromString(xml, 'text/xml').documentElement as Element;
  } catch (error) {
    throw new UnreadableFile(
      t('This file is not valid XML, or is cut off: {reason}', { reason: messageOf(error).slice(0, 200) }),
    );
  }
}

export function readDradis(
  xml: string,
  plan: Plan,
  files: Map<string | undefined, Unpacked>,
  fileName: string,
): Promise<void> {
  const root = parsed(xml);
  const attachments = [...files.values()].filter(({ name }) => /(^|\/)\d+\/[^/]+$/.test(name ?? ''));
  const { textile } = textsFor(plan, (source) => {
    const [, node, name = ''] = /\/nodes\/(\d+)\/attachments\/(.+)$/.exec(source) ?? [];
    const wanted = [name, name.replace(/%20/g, ' ')].map((each) => `/${node}/${each}`);
    const file = attachments.find((each) => wanted.some((ending) => `/${each.name}`.endsWith(ending)));
    return file && plan.file(file, name);
  });
  const labelled = (text: string): string =>
    paragraphs(
      ...fieldsIn(text).map(([name, body]) => body && paragraphs(`**${fromPlainText(name)}**`, textile(body))),
    );
  const nodes = childrenOf(root, 'nodes', 'node');
  const evidence = nodes.flatMap((node) =>
    childrenOf(node, 'evidence', 'evidence').map((element) => ({ node, element })),
  );
  const tags = childrenOf(root, 'tags', 'tag').map((tag) => ({
    name: textIn(tag, 'name').replace(/^![0-9a-f]{6}_/i, ''),
    isRating: /^![0-9a-f]{6}_/i.test(textIn(tag, 'name')),
    ids: childrenOf(tag, 'taggings', 'tagging').map((tagging) => textIn(tagging, 'taggable-id')),
  }));

  const findings = childrenOf(root, 'issues', 'issue').map((issue): DraftFinding => {
    const id = textIn(issue, 'id');
    const own = tags.filter(({ ids, isRating }) => isRating && ids.includes(id));
    const word = (own.find(({ name }) => readSeverity(name)) ?? own[0])?.name;
    // Nothing says which of a firm's fields its report printed.
    const wording = byNames(
      fieldsIn(textIn(issue, 'text')),
      textile,
      ownFields(plan, { retired: true, internal: true }),
      { word },
    );
    const seen = evidence.filter(({ element }) => textIn(element, 'issue-id') === id);
    const proofs = seen.map(({ node, element }) =>
      paragraphs(`### ${fromPlainText(textIn(node, 'label'))}`, labelled(textIn(element, 'content'))),
    );
    const finding = {
      ...wording,
      title: wording.title || 'Untitled',
      evidence: paragraphs(wording.evidence, ...proofs),
    };
    return affecting(finding, [...new Set(seen.map(({ node }) => textIn(node, 'label')))]);
  });
  const sections = childrenOf(root, 'content_blocks', 'content_block').map((block) => {
    const fields = fieldsIn(textIn(block, 'content'));
    const title = fields.find(([name]) => name === 'Title')?.[1] ?? textIn(block, 'block_group');
    return {
      title,
      text: paragraphs(
        ...fields.filter(([name]) => !['Title', 'Type'].includes(name)).map(([, body]) => textile(body)),
      ),
    };
  });
  const notes = nodes.flatMap((node) =>
    childrenOf(node, 'notes', 'note').map((note) => ({ title: textIn(node, 'label'), text: textIn(note, 'text') })),
  );
  childrenOf(root, 'methodologies', 'methodology').forEach(() => plan.lose('methodologies'));
  const property = (key: string): string | undefined =>
    nodes.map((node) => textAt(propertiesOf(node), key)).find(Boolean);
  const name = property('dradis.project') ?? (fileName.replace(/\.\w+$/, '') || 'Dradis project');
  return plan.project({
    name,
    customerName: property('dradis.client'),
    targets: nodes.filter((node) => textIn(node, 'type-id') === HOST_NODE).map((node) => textIn(node, 'label')),
    assessments: [
      {
        ...{ ...reportTexts(sections), name, findings },
        files: [
          ...attachments.map((file) => plan.file(file, file.name?.split('/').at(-1) ?? 'file')),
          ...notesFile(plan, notes),
        ],
      },
    ],
  });
}
