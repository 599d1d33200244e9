import { Box, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { t } from '@contract/i18n';
import type { Suggestion } from '@contract/schemas/desk';
import { showControls } from '@contract/text';

export const suggestedStyles = {
  insertion: { bgcolor: 'rgb(18 183 106 / 0.16)', textDecoration: 'underline', textDecorationColor: '#12B76A' },
  deletion: { bgcolor: 'rgb(240 68 56 / 0.12)', textDecoration: 'line-through', textDecorationColor: '#F04438' },
};

/** One suggestion, apart from its text. */
export function SuggestionWords({ suggestion, place }: { suggestion: Suggestion; place?: string }): ReactElement {
  const { author, byModel, removed, added } = suggestion;
  return (
    <Box component="span" sx={{ display: 'block', typography: 'body2', textAlign: 'left', overflowWrap: 'anywhere' }}>
      <Typography variant="caption" color="textSecondary" sx={{ display: 'block' }}>
        {[place, byModel ? t('A model, for {author}', { author }) : author].filter(Boolean).join(' · ')}
      </Typography>
      {removed && (
        <Box component="del" sx={{ ...suggestedStyles.deletion, whiteSpace: 'pre-wrap', mr: 0.5 }}>
          {showControls(removed)}
        </Box>
      )}
      {added && (
        <Box component="ins" sx={{ ...suggestedStyles.insertion, whiteSpace: 'pre-wrap' }}>
          {showControls(added)}
        </Box>
      )}
    </Box>
  );
}
