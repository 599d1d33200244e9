import { t } from '@contract/i18n';
import { LIMITS } from '@contract/limits';
import ImageIcon from '@mui/icons-material/AddPhotoAlternateOutlined';
import SourceIcon from '@mui/icons-material/DataObjectOutlined';
import { Alert, Box, LinearProgress, Typography } from '@mui/material';
import type { AnyExtension, Editor } from '@tiptap/core';
import { EditorContent, ReactNodeViewRenderer, useEditor, useEditorState } from '@tiptap/react';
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
import { useNotify } from 'react-admin';
import { messageOf } from '../dataProvider/failure';
import { InsertTools, type TextKind } from './InsertTools';
import { Anchors, anchorsKey, type Anchor } from './anchors';
import { clickBelow } from './click-below';
import { clipboardProps } from './clipboard';
import { FormatTools } from './FormatTools';
import { handleOf, type FieldHandle } from './handle';
import { Highlight } from './highlight';
import { IMAGE_TYPES, sendImage, type AddImages } from './images/add-image';
import { Figure } from './images/Figure';
import { ReferencePicker, ReferenceView } from './references';
import { Image, Reference, schemaExtensions } from '@contract/editor/schema';
import { ToolButton } from './ToolButton';
import { textStyles } from './text-styles';

const VIEWS = {
  image: Image.extend({ addNodeView: () => ReactNodeViewRenderer(Figure) }),
  reference: Reference.extend({ addNodeView: () => ReactNodeViewRenderer(ReferenceView) }),
};
// No rules for emphasis: `__proto__` and `*.example.com` must stay as they are typed.
const INPUT_RULES = ['heading', 'bulletList', 'orderedList', 'blockquote', 'codeBlock', 'code'];
const TOO_LONG = t(
  'That is too long. A text holds {textCharacters, plural, one {# character} other {# characters}} at most.',
  { textCharacters: LIMITS.textCharacters },
);
const NO_ANCHORS: Anchor[] = [];

/** Where a text lives: in a form's value, or in a shared document. */
export interface TextHome {
  /** For a shared text. */
  extensions?(onTooLong: () => void): AnyExtension[];
  replace?(markdown: string): void;
  addImages: AddImages;
}

export interface TextBoxProps {
  id?: string;
  label: string;
  home: TextHome;
  /** What shows in the text's place when its Markdown is asked for. */
  source?: ReactNode;
  below?: (editor: Editor) => ReactNode;
  readOnly?: boolean;
  /** The path that takes screenshots. Without it, none can be added. */
  uploadTo?: string;
  /** Its screenshots are the team's alone. */
  isNotebook?: boolean;
  anchors?: Anchor[];
  onAnchorClick?: (id: string) => void;
  /** Further `ToolButton`s. */
  actions?: (field: FieldHandle) => ReactNode;
  /** May return a function to call when the field goes. */
  onReady?: (field: FieldHandle) => void | (() => void);
  problem?: string;
  /** What to write here. It shows while the field is empty. */
  hint?: string;
  /** For a text that a report prints. */
  kind?: TextKind;
}

/**
 * Tiptap destroys an editor that is not on screen a millisecond after it was made, and a navigation renders for longer
 * than that. So the editor is made in a render of its own, which cannot be interrupted, before the first paint.
 */
export function TextBox(props: TextBoxProps): ReactElement | false {
  const [isPlaced, setIsPlaced] = useState(false);
  useLayoutEffect(() => setIsPlaced(true), []);
  return isPlaced && <PlacedTextBox {...props} />;
}

function PlacedTextBox(props: TextBoxProps): ReactElement {
  const { label, home, readOnly = false, uploadTo, anchors = NO_ANCHORS, actions, onReady, problem } = props;
  const [isSource, setIsSource] = useState(false);
  const [sending, setSending] = useState(0);
  const [refusal, setRefusal] = useState<string>();
  const picker = useRef<HTMLInputElement>(null);
  const notify = useNotify();
  const latest = useRef(addFiles);
  latest.current = addFiles;

  const [extensions] = useState(() => [
    ...schemaExtensions({ ...VIEWS, isShared: home.extensions !== undefined }),
    ...[Highlight, Anchors],
    ...(home.extensions?.(() => setRefusal(TOO_LONG)) ?? []),
  ]);
  const [editorProps] = useState(() => ({
    ...clipboardProps(
      (files) => void latest.current(files),
      () => setRefusal(t('The text was pasted without its pictures. Copy and paste each picture on its own.')),
    ),
    handleDOMEvents: { mousedown: clickBelow },
    attributes: { role: 'textbox', 'aria-multiline': 'true', 'aria-label': label, tabindex: '0' },
  }));
  const editor = useEditor({
    editorProps,
    extensions,
    enableInputRules: INPUT_RULES,
    enablePasteRules: false,
  });
  const handle = useMemo(() => handleOf(editor, home.replace), [editor, home]);
  const isEmpty = useEditorState({ editor, selector: () => editor.state.doc.content.size <= 2 });

  async function addFiles(files: File[], position = editor.state.selection.to): Promise<void> {
    if (readOnly) return;
    if (!uploadTo) return setRefusal(t('This text cannot hold a screenshot.'));
    setRefusal(undefined);
    setSending((count) => count + 1);
    await home.addImages(
      { editor, position },
      files,
      (file) => sendImage(uploadTo, file, props.isNotebook),
      (file, error) => {
        const message = t('{file} was not added. {reason}', { file: file.name, reason: messageOf(error) });
        if (editor.isDestroyed) notify(message, { type: 'error', autoHideDuration: null });
        else setRefusal(message);
      },
    );
    setSending((count) => count - 1);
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

  useEffect(() => void editor.commands.setMeta(anchorsKey, anchors), [editor, anchors]);
  useEffect(() => editor.setEditable(!readOnly, false), [editor, readOnly]);
  useEffect(() => onReady?.(handle), [handle, onReady]);

  return (
    <Box
      id={props.id}
      role="group"
      aria-label={t('{label} editor', { label })}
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
            <ToolButton label={t('Add screenshot')} icon={ImageIcon} onClick={() => picker.current?.click()} />
          )}
          {!isSource && !readOnly && props.kind && <InsertTools editor={editor} kind={props.kind} />}
          {!isSource && actions?.(handle)}
          <ToolButton
            label={t('Markdown source')}
            icon={SourceIcon}
            isOn={isSource}
            onClick={() => setIsSource(!isSource)}
          />
        </Box>
      </Box>
      {sending > 0 && <LinearProgress aria-label={t('Uploading the screenshot')} />}
      {isSource && props.source}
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
      {props.kind && !readOnly && <ReferencePicker editor={editor} />}
      {props.hint && isEmpty && !readOnly && (
        <Typography color="textSecondary" variant="body2" sx={{ px: 2, pb: 1.5 }}>
          {props.hint}
        </Typography>
      )}
      {props.below?.(editor)}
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
