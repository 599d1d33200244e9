import { alpha, Box } from '@mui/material';
import { useMemo, type ReactElement } from 'react';
import { diffWords, type Piece } from '@contract/passages';
import { showControls } from '@contract/text';

const CONTEXT_CHARACTERS = 120;

/** Unchanged text is cut down to what borders on a change. */
function shortened({ text }: Piece, isFirst: boolean, isLast: boolean): string {
  if (text.length < CONTEXT_CHARACTERS * 2.5) return text;
  const head = isFirst ? '' : text.slice(0, CONTEXT_CHARACTERS).replace(/\S+$/, '');
  return `${head}…${isLast ? '' : text.slice(-CONTEXT_CHARACTERS).replace(/^\S+/, '')}`;
}

interface WordDiffProps {
  before: string;
  after: string;
  /** Shows unchanged text in full. */
  isWhole?: boolean;
}

/** What was removed is struck through and what was added is underlined, so color is not the only sign. */
export function WordDiff({ before, after, isWhole = false }: WordDiffProps): ReactElement {
  const pieces = useMemo(() => diffWords(before, after), [before, after]);
  return (
    <Box
      sx={({ palette }) => ({
        whiteSpace: 'pre-wrap',
        overflowWrap: 'anywhere',
        '& ins': { bgcolor: alpha(palette.success.main, 0.18) },
        '& del': { bgcolor: alpha(palette.error.main, 0.16) },
      })}
    >
      {pieces.map((piece, key) => {
        const text = showControls(piece.text);
        if (piece.kind === 'added') return <ins key={key}>{text}</ins>;
        if (piece.kind === 'removed') return <del key={key}>{text}</del>;
        return isWhole ? text : shortened({ ...piece, text }, key === 0, key === pieces.length - 1);
      })}
    </Box>
  );
}
