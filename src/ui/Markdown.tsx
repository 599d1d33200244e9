import { t } from '@contract/i18n';
import {
  loneTextOf,
  PAGE_BREAK,
  readCodeNotes,
  splitAtMarks,
  targetInWords,
  targetOf,
  widthOf,
} from '@contract/markdown-conventions';
import { Box, Link } from '@mui/material';
import type { Code, Nodes } from 'mdast';
import { createElement, Fragment, lazy, Suspense, useMemo, type ReactElement, type ReactNode } from 'react';
import { isSafeLink, parseMarkdown, sourceOf, uploadIdOf } from '@contract/markdown';
import { showControls, showWordBullets } from '@contract/text';

const SHORT_CELL = 60;
const TAGS: Partial<Record<Nodes['type'], string>> = {
  paragraph: 'p',
  heading: 'h3',
  blockquote: 'blockquote',
  listItem: 'li',
  strong: 'strong',
  emphasis: 'em',
  delete: 'del',
  break: 'br',
  thematicBreak: 'hr',
};
const Highlighted = lazy(() => import('./code/Highlighted'));

function CodeBlock({ node: { value, lang, meta } }: { node: Code }): ReactElement {
  const { caption, marks } = readCodeNotes(meta, value);
  const pieces = splitAtMarks(value, marks).map((piece, index) => (
    <span key={index} className={index % 2 ? 'payload' : undefined}>
      {showControls(piece)}
    </span>
  ));
  return (
    <>
      {caption && <small className="figure">{caption}</small>}
      <pre>
        <code>
          <Suspense fallback={pieces}>
            {lang && marks.length === 0 ? <Highlighted code={showControls(value)} language={lang} /> : pieces}
          </Suspense>
        </code>
      </pre>
    </>
  );
}

/** Draws a node in place of the usual way, or returns undefined. */
type DrawOwn = (node: Nodes) => ReactNode;

/** Builds elements from the tree and never sets HTML, so whatever a finding quotes stays text. */
function draw(node: Nodes, source: string, drawOwn?: DrawOwn): ReactNode {
  const own = drawOwn?.(node);
  if (own !== undefined) return own;
  const asTyped = (): string => showControls(sourceOf(node, source));
  const inner = (parent: Nodes): ReactNode =>
    'children' in parent
      ? parent.children.map((child, index) => <Fragment key={index}>{draw(child, source, drawOwn)}</Fragment>)
      : undefined;
  const target = targetOf(node);
  if (target) return targetInWords(target);
  if (loneTextOf(node) === PAGE_BREAK) return null;

  switch (node.type) {
    case 'footnoteReference':
      return <sup>{node.label}</sup>;
    case 'footnoteDefinition':
      return (
        <div className="footnote" data-label={node.label}>
          {inner(node)}
        </div>
      );
    case 'root':
      return inner(node);
    case 'text':
      return showWordBullets(showControls(node.value));
    case 'inlineCode':
      return <code>{showControls(node.value)}</code>;
    case 'code':
      return <CodeBlock node={node} />;
    case 'list':
      return node.ordered ? <ol start={node.start ?? 1}>{inner(node)}</ol> : <ul>{inner(node)}</ul>;
    case 'link':
      return isSafeLink(node.url) ? (
        <Link href={node.url} underline="always" target="_blank" rel="noreferrer">
          {inner(node)}
        </Link>
      ) : (
        asTyped()
      );
    case 'image':
      return uploadIdOf(node.url) ? (
        <span className="figure">
          <a href={node.url} target="_blank" rel="noreferrer" title={t('Open at full size')}>
            <img
              src={node.url}
              alt={node.alt ?? ''}
              style={{ width: widthOf(node.title) && `${widthOf(node.title)}%` }}
            />
          </a>
          <small aria-hidden>{node.alt}</small>
        </span>
      ) : (
        asTyped()
      );
    case 'table': {
      const rows = node.children.map((row, line) => (
        <tr key={line}>
          {row.children.map((cell, key) => {
            // On a phone the table scrolls, rather than squeeze a sentence to a word a line.
            const style =
              sourceOf(cell, source).replace(/ +/g, ' ').length > SHORT_CELL ? { minWidth: '14em' } : undefined;
            return createElement(line === 0 ? 'th' : 'td', { key, dir: 'auto', style }, inner(cell));
          })}
        </tr>
      ));
      return (
        <div className="tableWrapper" tabIndex={0}>
          <table>
            <thead>{rows[0]}</thead>
            <tbody>{rows.slice(1)}</tbody>
          </table>
        </div>
      );
    }
    default: {
      const tag = TAGS[node.type];
      return tag
        ? createElement(tag, ['p', 'h3', 'li'].includes(tag) ? { dir: 'auto' } : null, inner(node))
        : asTyped();
    }
  }
}

const hairline = { border: 1, borderColor: 'divider' };

export const proseStyles = {
  fontSize: '1rem',
  lineHeight: 1.625,
  overflowWrap: 'anywhere',
  '& > :first-child': { mt: 0 },
  '& > :last-child': { mb: 0 },
  '& p, & ul, & ol': { maxWidth: '72ch', my: 1.5 },
  '& li p, & li ul, & li ol': { my: 0.5 },
  '& h3': { fontSize: '1rem' },
  '& code': { fontSize: '0.8125rem', bgcolor: 'action.hover', borderRadius: 0.5, px: 0.5, py: 0.25 },
  '& pre': {
    ...hairline,
    p: 1.5,
    borderRadius: 1,
    bgcolor: 'background.default',
    whiteSpace: 'pre-wrap',
    lineHeight: '20px',
    '& code': { bgcolor: 'transparent', p: 0 },
  },
  '& :is(.hljs-keyword, .hljs-name, .hljs-meta, .hljs-built_in)': { color: 'info.main' },
  '& .hljs-string': { color: 'success.main' },
  '& :is(.hljs-attr, .hljs-attribute, .hljs-number, .hljs-literal)': { color: 'warning.main' },
  '& .hljs-comment': { color: 'text.secondary' },
  '& blockquote': { mx: 0, pl: 2, borderLeft: 3, borderColor: 'divider' },
  '& table': { borderCollapse: 'collapse', my: 1.5, fontSize: '0.875rem' },
  '& th, & td': {
    ...hairline,
    px: 1.5,
    py: 0.75,
    textAlign: 'start',
    verticalAlign: 'top',
    overflowWrap: 'break-word',
  },
  '& .tableWrapper': { overflowX: 'auto' },
  '& .payload, & .payload *': { bgcolor: '#FFE27A', color: '#1A1F29 !important' },
  '& .footnote': {
    display: 'flex',
    columnGap: 1,
    fontSize: '0.8125rem',
    color: 'text.secondary',
    '& p': { my: 0.25, flex: 1 },
    '&::before': { content: 'attr(data-label)', mt: 0.25, fontWeight: 600 },
  },
  '& img': { ...hairline, maxWidth: '100%', borderRadius: 1, display: 'block' },
  '& .figure': { display: 'block', color: 'text.secondary' },
};

export function Markdown({ text, drawOwn }: { text: string; drawOwn?: DrawOwn }): ReactElement {
  return <Box sx={proseStyles}>{useMemo(() => draw(parseMarkdown(text), text, drawOwn), [text, drawOwn])}</Box>;
}
