import { InputBase } from '@mui/material';
import type { ClipboardEvent, ReactElement } from 'react';
import { CR_SIGN, holdReturns, releaseReturns } from '@contract/editor/carriage-returns';
import { t } from '@contract/i18n';

const VISIBLE_CR = '␍';

interface SourceViewProps {
  label: string;
  value: string;
  onChange: (markdown: string) => void;
  readOnly?: boolean;
}

/** A textarea drops CR, so it shows as ␍. A text that holds that very sign keeps the invisible stand-in. */
export function SourceView({ label, value, onChange, readOnly }: SourceViewProps): ReactElement {
  const sign = value.includes(VISIBLE_CR) ? CR_SIGN : VISIBLE_CR;
  const show = (text: string): string => holdReturns(text).replaceAll(CR_SIGN, sign);
  const read = (shown: string): string => releaseReturns(shown.replaceAll(sign, CR_SIGN));

  function keepReturns(event: ClipboardEvent): void {
    const pasted = event.clipboardData.getData('text/plain');
    if (readOnly || !pasted.includes('\r')) return;
    event.preventDefault();
    const area = event.target as HTMLTextAreaElement;
    area.setRangeText(show(pasted), area.selectionStart, area.selectionEnd, 'end');
    onChange(read(area.value));
  }

  return (
    <InputBase
      multiline
      fullWidth
      minRows={3}
      readOnly={readOnly}
      value={show(value)}
      onChange={({ target }) => onChange(read(target.value))}
      onPaste={keepReturns}
      inputProps={{ 'aria-label': t('{label} as Markdown', { label }), spellCheck: false }}
      sx={{ p: 2, fontFamily: '"JetBrains Mono Variable", monospace', fontSize: 13, fontVariantLigatures: 'none' }}
    />
  );
}
