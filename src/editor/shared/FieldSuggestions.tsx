import { Box, Button, ButtonBase, Typography } from '@mui/material';
import type { Editor } from '@tiptap/core';
import { useEditorState } from '@tiptap/react';
import type { ReactElement } from 'react';
import { changeFragment } from '@contract/editor/fragments';
import { resolve, suggestionsIn } from '@contract/editor/suggestions';
import { t } from '@contract/i18n';
import type { Suggestion } from '@contract/schemas/desk';
import { textIn } from '@contract/shared-documents';
import { SuggestionWords } from '../SuggestionWords';
import type { SharedDocument } from './document';
import { asModel, editIn } from './form';

interface FieldSuggestionsProps {
  editor: Editor;
  document: SharedDocument;
  field: string;
  label: string;
  readOnly: boolean;
}

const row = { display: 'flex', alignItems: 'center', gap: 0.5, pl: 2, pr: 1, py: 0.25 };

/** The suggestions in one text, under it. */
export function FieldSuggestions({
  editor,
  document,
  field,
  label,
  readOnly,
}: FieldSuggestionsProps): ReactElement | false {
  const suggestions = useEditorState({ editor, selector: () => suggestionsIn(editor.state.doc) });

  function decide(chosen: Suggestion[], isAccepted: boolean): void {
    const ids = new Set(chosen.map(({ id }) => id));
    const apply = (): void =>
      editIn(document, () =>
        changeFragment(
          textIn(document.doc, field),
          (text) => resolve(text, ({ id }) => (ids.has(id) ? isAccepted : undefined)).doc,
        ),
      );
    if (isAccepted && chosen.some(({ byModel }) => byModel)) asModel(document, apply);
    else apply();
  }
  const buttons = (chosen: Suggestion[], isAll = false): ReactElement | false =>
    !readOnly && (
      <Box sx={{ flex: 'none' }}>
        <Button size="small" onClick={() => decide(chosen, true)}>
          {isAll ? t('Accept all') : t('Accept')}
        </Button>
        <Button size="small" color="inherit" onClick={() => decide(chosen, false)}>
          {isAll ? t('Reject all') : t('Reject')}
        </Button>
      </Box>
    );

  return (
    suggestions.length > 0 && (
      <Box
        role="group"
        aria-label={t('Suggestions in {label}', { label })}
        sx={{ borderTop: 1, borderColor: 'divider', py: 0.5 }}
      >
        {suggestions.length > 1 && (
          <Box sx={row}>
            <Typography variant="body2" sx={{ mr: 'auto', fontWeight: 600 }}>
              {t('{count, plural, one {# suggestion} other {# suggestions}}', { count: suggestions.length })}
            </Typography>
            {buttons(suggestions, true)}
          </Box>
        )}
        <Box component="ul" sx={{ m: 0, p: 0, maxHeight: 200, overflowY: 'auto' }}>
          {suggestions.map((suggestion) => (
            <Box component="li" key={suggestion.id} sx={row}>
              <ButtonBase
                focusRipple
                title={t('Go to the suggestion')}
                sx={{ mr: 'auto' }}
                onClick={() => editor.chain().focus().setTextSelection(suggestion.at).scrollIntoView().run()}
              >
                <SuggestionWords suggestion={suggestion} />
              </ButtonBase>
              {buttons([suggestion])}
            </Box>
          ))}
        </Box>
      </Box>
    )
  );
}
