import ImageIcon from '@mui/icons-material/AddPhotoAlternateOutlined';
import SourceIcon from '@mui/icons-material/DataObjectOutlined';
import { Alert, Box, LinearProgress, Typography } from '@mui/material';
import { EditorContent, ReactNodeViewRenderer, useEditor } from '@tiptap/react';
import {
  useEffect,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
  type DragEvent,
  type ReactElement,
  type ReactNode,
} from 'react';
import { messageOf } from '../../dataProvider/http';
import { proseStyles } from '../Markdown';
import { Anchors, anchorsKey, type Anchor } from './anchors';
import { clickBelow } from './click-below';
import { clipboardProps } from './clipboard';
import { FormatTools } from './FormatTools';
import { handleOf, setMarkdown, type FieldHandle } from './handle';
import { Highlight } from './highlight';
import { addImage, IMAGE_TYPES } from './images/add-image';
import { Figure } from './images/Figure';
import { writeDocument } from './markdown/document';
import { Image, schemaExtensions } from './schema';
import { SourceView } from './SourceView';
import { ToolButton } from './ToolButton';

const EXTENSIONS = [
  ...schemaExtensions(Image.extend({ addNodeView: () => ReactNodeViewRenderer(Figure) })),
  Highlight,
  Anchors,
];
// No rules for emphasis: `__proto__` and `*.example.com` must stay as they are typed.
const INPUT_RULES = ['heading', 'bulletList', 'orderedList', 'blockquote', 'codeBlock', 'code'];
const NO_ANCHORS: Anchor[] = [];

const textStyles = {
  '& .tiptap': { ...proseStyles, p: 2, minHeight: 88, outline: 'none' },
  '& .tiptap :is(h1, h2)': { fontSize: '1.125rem' },
  '& .tiptap :is(td, th)': { minWidth: 64, '& p': { my: 0 } },
  '& .tiptap .tableWrapper': { overflowX: 'auto' },
  '& .tiptap p': { unicodeBidi: 'plaintext' },
  '& .tiptap a': { color: 'primary.main', textDecoration: 'underline', py: '3px' },
  '& .tiptap mark': { color: 'inherit', bgcolor: 'rgb(255 196 0 / 0.28)', borderBottom: '2px solid #C98A00' },
  '& .selectedCell': { bgcolor: 'action.selected' },
  '& pre[data-source]': { borderStyle: 'dashed' },
  '& .return': { fontSize: 0, '&::after': { content: '"␍"', fontSize: 13, color: 'text.secondary' } },
  '& li[data-checked=true]': { listStyleType: '"☑ "' },
  '& li[data-checked=false]': { listStyleType: '"☐ "' },
};

export interface RichTextProps {
  label: string;
  /** Markdown. `onChange` is called only for an edit, never for opening. */
  value: string;
  onChange: (markdown: string) => void;
  readOnly?: boolean;
  /** The path that takes screenshots. Without it, none can be added. */
  uploadTo?: string;
  anchors?: Anchor[];
  onAnchorClick?: (id: string) => void;
  /** Further `ToolButton`s. */
  actions?: (field: FieldHandle) => ReactNode;
  /** May return a function to call when the field goes. */
  onReady?: (field: FieldHandle) => void | (() => void);
  problem?: string;
}

/**
 * Tiptap destroys an editor that is not on screen a millisecond after it was made, and a navigation renders for longer
 * than that. So the editor is made in a render of its own, which cannot be interrupted, before the first paint.
 */
export function RichText(props: RichTextProps): ReactElement | false {
  const [isPlaced, setIsPlaced] = useState(false);
  useLayoutEffect(() => setIsPlaced(true), []);
  return isPlaced && <PlacedRichText {...props} />;
}

function PlacedRichText(props: RichTextProps): ReactElement {
  const { label, value, onChange, readOnly = false, uploadTo, anchors = NO_ANCHORS, actions, onReady, problem } = props;
  const [isSource, setIsSource] = useState(false);
  const [sending, setSending] = useState(0);
  const [refusal, setRefusal] = useState<string>();
  const picker = useRef<HTMLInputElement>(null);
  /** The Markdown that the document stands for. */
  const shown = useRef('');
  const latest = useRef({ onChange, addFiles });
  latest.current = { onChange, addFiles };

  const [editorProps] = useState(() => ({
    ...clipboardProps(
      (files) => void latest.current.addFiles(files),
      () => setRefusal('The text was pasted without its pictures. Copy and paste each picture on its own.'),
    ),
    handleDOMEvents: { mousedown: clickBelow },
    attributes: { role: 'textbox', 'aria-multiline': 'true', 'aria-label': label, tabindex: '0' },
  }));
  const editor = useEditor({
    editorProps,
    extensions: EXTENSIONS,
    enableInputRules: INPUT_RULES,
    enablePasteRules: false,
    onUpdate({ editor: { state } }) {
      const markdown = writeDocument(state.doc);
      if (markdown === shown.current) return;
      shown.current = markdown;
      latest.current.onChange(markdown);
    },
  });
  const handle = useMemo(() => handleOf(editor), [editor]);

  async function addFiles(files: File[], position?: number): Promise<void> {
    if (readOnly) return;
    setRefusal(uploadTo ? undefined : 'This text cannot hold a screenshot.');
    for (const [index, file] of (uploadTo ? files : []).entries()) {
      setSending((count) => count + 1);
      await addImage(editor, uploadTo ?? '', file, (index === 0 ? position : undefined) ?? editor.state.selection.to)
        .catch((error: unknown) => setRefusal(`${file.name} was not added. ${messageOf(error)}`))
        .finally(() => setSending((count) => count - 1));
    }
  }
  function onDropCapture(event: DragEvent): void {
    if (event.dataTransfer.files.length === 0 || editor.view.dragging) return;
    event.preventDefault();
    setIsSource(false);
    void addFiles(
      [...event.dataTransfer.files],
      editor.view.posAtCoords({ left: event.clientX, top: event.clientY })?.pos,
    );
  }

  useLayoutEffect(() => {
    if (isSource || value === shown.current) return;
    shown.current = value;
    setMarkdown(editor, value, true);
    editor.commands.setMeta(anchorsKey, anchors);
  }, [editor, value, isSource, anchors]);
  useEffect(() => void editor.commands.setMeta(anchorsKey, anchors), [editor, anchors]);
  useEffect(() => editor.setEditable(!readOnly, false), [editor, readOnly]);
  useEffect(() => onReady?.(handle), [handle, onReady]);

  return (
    <Box
      role="group"
      aria-label={`${label} editor`}
      onDropCapture={onDropCapture}
      sx={{
        border: 1,
        borderColor: problem ? 'error.main' : 'divider',
        borderRadius: 1,
        bgcolor: 'background.paper',
        '&:focus-within': { borderColor: 'primary.main' },
      }}
    >
      <Box
        sx={{
          display: 'flex',
          flexWrap: 'wrap',
          alignItems: 'center',
          pl: 2,
          pr: 1,
          py: 0.5,
          borderBottom: 1,
          borderColor: 'divider',
          borderRadius: 'inherit',
          borderBottomLeftRadius: 0,
          borderBottomRightRadius: 0,
          bgcolor: 'inherit',
          position: { sm: 'sticky' },
          top: 'var(--sticky-top, 0)',
          zIndex: 1,
        }}
      >
        <Typography variant="h3" component="span" sx={{ mr: 'auto', pr: 1, py: 0.5 }}>
          {label}
        </Typography>
        <Box sx={{ display: 'flex', flexWrap: 'wrap', ml: -0.625 }}>
          {!isSource && !readOnly && <FormatTools editor={editor} />}
          {!isSource && !readOnly && uploadTo && (
            <ToolButton label="Add screenshot" icon={ImageIcon} onClick={() => picker.current?.click()} />
          )}
          {!isSource && actions?.(handle)}
          <ToolButton
            label="Markdown source"
            icon={SourceIcon}
            isOn={isSource}
            onClick={() => setIsSource(!isSource)}
          />
        </Box>
      </Box>
      {sending > 0 && <LinearProgress aria-label="Uploading the screenshot" />}
      {isSource && <SourceView {...{ label, value, onChange, readOnly }} />}
      <Box
        hidden={isSource}
        sx={textStyles}
        onClick={({ target }) => {
          const id = (target as Element).closest<HTMLElement>('[data-anchor]')?.dataset.anchor;
          if (id) props.onAnchorClick?.(id);
        }}
      >
        <EditorContent editor={editor} />
      </Box>
      {problem && <Alert severity="error">{problem}</Alert>}
      {refusal && (
        <Alert severity="error" onClose={() => setRefusal(undefined)}>
          {refusal}
        </Alert>
      )}
      <input
        ref={picker}
        type="file"
        accept={IMAGE_TYPES.join()}
        multiple
        hidden
        onChange={({ target }) => {
          void addFiles([...(target.files ?? [])]);
          target.value = '';
        }}
      />
    </Box>
  );
}
