import { t } from '@contract/i18n';
import { parseMarkdown, uploadUrl } from '@contract/markdown';
import { figureTarget, sectionTarget, targetOf } from '@contract/markdown-conventions';
import {
  isGeneratedBlock,
  PLACEHOLDERS,
  REPORT_PLACEHOLDERS,
  typedPlaceholders,
  valueIn,
  type ReportValues,
  type TypedPlaceholder,
} from '@contract/placeholders';
import { nodesOf } from '@contract/prose';
import { checkAt, type Rule, type Text } from './report';

const MOST_PER_TEXT = 10;

function problemWith(
  { name, isCode, isAlone }: TypedPlaceholder,
  { finding, field }: Text,
  values: ReportValues,
): { problem: string; blocks?: true } | undefined {
  const isKnown = Object.hasOwn({ ...PLACEHOLDERS, ...REPORT_PLACEHOLDERS }, name);
  if (isCode || (finding && field === 'evidence'))
    return isKnown ? { problem: t('was never filled in. In code and evidence it stays as typed.') } : undefined;
  if (valueIn(values, name) !== undefined) return undefined;
  if (isKnown) return { problem: t('was never filled in.'), blocks: true };
  // A finding may well quote a template injection in its own sentences.
  if (finding) return { problem: t('is not a placeholder for a finding, and stays as typed.') };
  if (isGeneratedBlock(name))
    return isAlone ? undefined : { problem: t('must stand alone in its paragraph.'), blocks: true };
  return {
    problem: t('is not a placeholder. Correct it, or format it as code if it is meant as typed.'),
    blocks: true,
  };
}

export const unfilledPlaceholders: Rule = ({ texts, values }) =>
  texts.flatMap((text) => {
    const checks = typedPlaceholders(text.markdown).flatMap((placeholder) => {
      const { problem, blocks } = problemWith(placeholder, text, values) ?? {};
      return problem
        ? { ...checkAt(text, 'placeholder', `${placeholder.typed} ${problem}`, placeholder.typed), blocks }
        : [];
    });
    const distinct = [...new Map(checks.map((check) => [check.message, check])).values()];
    return distinct.toSorted((a, b) => Number(b.blocks ?? 0) - Number(a.blocks ?? 0)).slice(0, MOST_PER_TEXT);
  });

export const brokenReferences: Rule = ({ texts, findings, sections, assessment }) => {
  const referring = texts.filter(({ markdown }) => markdown.includes('[]('));
  if (referring.length === 0) return [];
  // The texts may be those of one finding, whose references reach the whole report.
  const everything = JSON.stringify([findings, assessment, sections.filter(({ shown }) => shown)]);
  const named = new Set([
    ...findings.map(({ reference }) => reference),
    ...sections.flatMap(({ key, shown }) => (shown ? sectionTarget(key) : [])),
  ]);
  const exists = (target: string): boolean =>
    named.has(target) ||
    (target.startsWith(figureTarget('')) && everything.includes(uploadUrl(target.slice(figureTarget('').length))));
  return referring.flatMap((text) =>
    [...new Set([...nodesOf(parseMarkdown(text.markdown))].flatMap((node) => targetOf(node) ?? []))]
      .filter((target) => !exists(target))
      .map((target) =>
        checkAt(
          text,
          'broken-reference',
          /^(figure|section)-/.test(target)
            ? target.startsWith('figure')
              ? t('it refers to a figure that is not in this report.')
              : t('it refers to a section that is not in this report.')
            : t('it refers to {target}, which is not in this report.', { target }),
        ),
      ),
  );
};
