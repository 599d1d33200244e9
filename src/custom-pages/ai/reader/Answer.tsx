import AiIcon from '@mui/icons-material/AutoAwesomeOutlined';
import { Box, Link, Stack, Typography } from '@mui/material';
import type { Nodes } from 'mdast';
import type { ReactElement, ReactNode } from 'react';
import { Link as RouterLink } from 'react-router-dom';
import { t } from '@contract/i18n';
import { sourceOf } from '@contract/markdown';
import type { AiResult } from '@contract/schemas/ai';
import { Markdown } from '../../../ui/Markdown';
import { rich } from '../../../ui/rich';
import { FactList, Marked, Notes, splitAt } from '../notices';

function SourceLink({ id, children }: { id: string; children: ReactNode }): ReactElement {
  return (
    <Link component={RouterLink} to={`/app/findings/${id}`} underline="always">
      {children}
    </Link>
  );
}

/** A model's words. Its only links are to the findings that it was given, since evidence may have told it what to link. */
export function Answer({ text, result }: { text: string; result?: AiResult }): ReactElement {
  const { sources = [], notes = [], texts = [] } = result ?? {};
  const added = texts[0]?.added ?? [];
  const references = sources.map(({ reference }) => reference);

  function drawOwn(node: Nodes): ReactNode {
    if (node.type === 'link' || node.type === 'image') return <Marked text={sourceOf(node, text)} facts={added} />;
    if (node.type !== 'text') return undefined;
    return splitAt(node.value, references).map((piece, key) => {
      const source = key % 2 === 1 && sources.find(({ reference }) => reference === piece);
      if (!source) return <Marked key={key} text={piece} facts={added} />;
      return (
        <SourceLink key={key} id={source.id}>
          <span style={{ whiteSpace: 'nowrap' }}>{piece}</span>
        </SourceLink>
      );
    });
  }
  return (
    <Stack
      component="article"
      aria-label={t('A model’s answer')}
      spacing={1.5}
      sx={{ pl: 2, borderLeft: 3, borderColor: 'primary.main' }}
    >
      <Typography variant="caption" color="textSecondary" sx={{ display: 'flex', alignItems: 'center', gap: 0.75 }}>
        {rich('{aiIcon} Written by an AI model, not by the testers. It can be wrong.', {
          aiIcon: <AiIcon sx={{ fontSize: 16 }} />,
        })}
      </Typography>
      <Markdown text={text} drawOwn={drawOwn} />
      <FactList lead={t('Check these, which are not in the findings:')} facts={added} />
      <Notes notes={notes} />
      {result && (
        <Box sx={{ overflowWrap: 'anywhere' }}>
          <Typography variant="caption" component="div" color="textSecondary">
            {sources.length > 0 ? t('Sources') : t('This answer cites no finding.')}
          </Typography>
          {sources.map(({ id, reference, title }) => (
            <div key={id}>
              <SourceLink id={id}>
                {reference} {title}
              </SourceLink>
            </div>
          ))}
        </Box>
      )}
    </Stack>
  );
}
