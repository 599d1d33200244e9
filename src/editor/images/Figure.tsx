import { t } from '@contract/i18n';
import { widthOf } from '@contract/markdown-conventions';
import { Box, Button, InputBase, NativeSelect } from '@mui/material';
import { NodeViewWrapper, type NodeViewProps } from '@tiptap/react';
import { useAtomValue } from 'jotai';
import { useState, type ReactElement } from 'react';
import { isLibraryImage, uploadIdOf } from '@contract/markdown';
import { imageCacheAtom } from '../../state/shell';
import { ImageEditor } from './ImageEditor';

/** A screenshot in the text, with its caption. */
export function Figure({ node, editor, selected, updateAttributes, deleteNode }: NodeViewProps): ReactElement {
  const { src, alt, title } = node.attrs as { src: string; alt: string; title: string | null };
  const percent = widthOf(title);
  const uploadId = uploadIdOf(src);
  const edition = useAtomValue(imageCacheAtom);
  const [isEditing, setIsEditing] = useState(false);
  const [caption, setCaption] = useState<string>();
  if (isLibraryImage(src)) {
    return (
      <NodeViewWrapper as="span">
        <Box component="img" {...{ src, alt }} sx={{ maxHeight: 420, outline: selected ? 2 : 0 }} />
      </NodeViewWrapper>
    );
  }
  if (!uploadId) {
    return (
      <NodeViewWrapper as="code" title={t('Images from other addresses are never fetched')}>
        ![{alt}]({src})
      </NodeViewWrapper>
    );
  }
  const url = edition ? `${src}?edition=${edition}` : src;
  return (
    <NodeViewWrapper as="span" style={{ display: 'inline-block', width: '100%', whiteSpace: 'normal' }}>
      <Box
        component="img"
        src={url}
        alt={alt}
        sx={{
          ...(percent ? { width: `${percent}%` } : { maxHeight: 420 }),
          outline: selected ? 2 : 0,
          outlineColor: 'primary.main',
        }}
      />
      <Box component="span" sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', mt: 0.5 }}>
        <InputBase
          value={caption ?? alt}
          placeholder={t('Caption')}
          readOnly={!editor.isEditable}
          inputProps={{ 'aria-label': t('Caption') }}
          onBlur={() => setCaption(undefined)}
          onChange={({ target }) => {
            setCaption(target.value);
            updateAttributes({ alt: target.value });
          }}
          sx={{ flex: '1 1 180px', fontSize: 14, color: 'text.secondary' }}
        />
        {editor.isEditable && (
          <>
            <NativeSelect
              disableUnderline
              value={percent ?? ''}
              inputProps={{ 'aria-label': t('Width') }}
              onChange={({ target }) => updateAttributes({ title: target.value ? `width=${target.value}%` : null })}
              sx={{ fontSize: 13, color: 'text.secondary' }}
            >
              <option value="">{t('Natural width')}</option>
              {[...new Set([25, 33, 50, 66, 75, 100, percent ?? 100])].map((each) => (
                <option key={each} value={each}>
                  {t('{each, number}% wide', { each })}
                </option>
              ))}
            </NativeSelect>
            <Button size="small" onClick={() => setIsEditing(true)}>
              {t('Crop, mark or black out')}
            </Button>
            <Button size="small" color="inherit" onClick={deleteNode}>
              {t('Remove')}
            </Button>
          </>
        )}
      </Box>
      {isEditing && <ImageEditor uploadId={uploadId} url={url} onClose={() => setIsEditing(false)} />}
    </NodeViewWrapper>
  );
}
