import { proseStyles } from '../ui/Markdown';
import { suggestedStyles } from './SuggestionWords';

export const textStyles = {
  '& .tiptap': { ...proseStyles, p: 2, minHeight: 88, outline: 'none' },
  '& .tiptap :is(h1, h2)': { fontSize: '1.125rem' },
  '& .tiptap :is(td, th)': { minWidth: 64, '& p': { my: 0 } },
  '& .tiptap p': { unicodeBidi: 'plaintext' },
  '& .tiptap a': { color: 'primary.main', textDecoration: 'underline', py: '3px' },
  '& .tiptap mark': { color: 'inherit', bgcolor: 'rgb(255 196 0 / 0.28)', borderBottom: '2px solid #C98A00' },
  '& .placeholder': { bgcolor: 'action.selected', color: 'text.primary', borderRadius: 0.5, px: 0.5, py: 0.125 },
  '& pre[data-caption]::before': {
    content: 'attr(data-caption)',
    display: 'block',
    mb: 1,
    typography: 'body2',
    color: 'text.secondary',
  },
  '& .selectedCell': { bgcolor: 'action.selected' },
  '& pre[data-source]': { borderStyle: 'dashed' },
  '& .return': { fontSize: 0, '&::after': { content: '"␍"', fontSize: 13, color: 'text.secondary' } },
  '& li[data-checked=true]': { listStyleType: '"☑ "' },
  '& li[data-checked=false]': { listStyleType: '"☐ "' },
  '& [data-suggested=insertion]': suggestedStyles.insertion,
  '& [data-suggested=deletion]': { ...suggestedStyles.deletion, '& img': { opacity: 0.4 } },
  '& .caret': { position: 'relative', borderLeft: '2px solid var(--caret)', mx: '-1px', pointerEvents: 'none' },
  '& .caret::after': {
    content: 'attr(data-name)',
    position: 'absolute',
    left: -2,
    bottom: '100%',
    px: 0.5,
    borderRadius: '3px 3px 3px 0',
    font: '600 11px/15px "Inter Variable", sans-serif',
    whiteSpace: 'nowrap',
    color: '#fff',
    bgcolor: 'var(--caret)',
  },
};
