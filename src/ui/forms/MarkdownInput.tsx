import ImageIcon from '@mui/icons-material/AddPhotoAlternateOutlined';
import { Box, Button } from '@mui/material';
import { useRef, useState, type ReactElement } from 'react';
import { useNotify } from 'react-admin';
import { useFormContext, useWatch } from 'react-hook-form';
import { escapeMarkdown } from '@contract/markdown';
import type { Upload } from '@contract/schemas/files';
import { api, messageOf, withFile } from '../../dataProvider/http';
import { FileButton } from '../FileButton';
import { Markdown } from '../Markdown';
import { Text } from './inputs';

interface MarkdownInputProps {
  source: string;
  label: string;
  /** The path that takes screenshots. Without it, none can be added. */
  uploadTo?: string;
}

export function MarkdownInput({ source, label, uploadTo }: MarkdownInputProps): ReactElement {
  const { getValues, setValue } = useFormContext();
  const text = (useWatch({ name: source }) as string | undefined) ?? '';
  const [isPreview, setIsPreview] = useState(false);
  const input = useRef<HTMLTextAreaElement>(null);
  const notify = useNotify();

  async function addImage(file: File): Promise<void> {
    const { upload } = await api.post<{ upload: Upload }>(uploadTo ?? '', withFile(file));
    if (!upload.contentType.startsWith('image/'))
      throw new Error(`${file.name} is not a PNG, JPEG, WebP or GIF image.`);
    const now = (getValues(source) as string | undefined) ?? '';
    const at = input.current?.selectionEnd ?? now.length;
    const image = `![${escapeMarkdown(file.name.replace(/\.\w+$/, ''))}](${upload.url})`;
    setValue(
      source,
      [now.slice(0, at).trimEnd(), image, now.slice(at).replace(/^\n+/, '')].filter(Boolean).join('\n\n'),
      { shouldDirty: true },
    );
  }

  return (
    <div role="group" aria-label={`${label} editor`}>
      <Box sx={{ display: isPreview ? 'none' : 'block' }}>
        <Text
          {...{ source, label }}
          multiline
          minRows={3}
          helperText={false}
          inputRef={input}
          onPaste={(event) => {
            const [file] = event.clipboardData.files;
            if (!uploadTo || !file?.type.startsWith('image/')) return;
            event.preventDefault();
            addImage(file).catch((error: unknown) => notify(messageOf(error), { type: 'error' }));
          }}
        />
      </Box>
      {isPreview && (
        <Box sx={{ p: 2, border: 1, borderColor: 'divider', borderRadius: 1 }}>
          <Markdown text={text || 'Nothing written yet.'} />
        </Box>
      )}
      <Box sx={{ display: 'flex', justifyContent: 'flex-end', mt: 0.5 }}>
        {uploadTo && (
          <FileButton
            label="Add screenshot"
            accept="image/*"
            send={addImage}
            button={{ size: 'small', variant: 'text', startIcon: <ImageIcon /> }}
          />
        )}
        <Button size="small" onClick={() => setIsPreview(!isPreview)}>
          {isPreview ? 'Write' : 'Preview'}
        </Button>
      </Box>
    </div>
  );
}
