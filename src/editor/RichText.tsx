import type { Editor } from '@tiptap/core';
import { useEffect, useLayoutEffect, useRef, type ReactElement } from 'react';
import { writeDocument } from '@contract/editor/document';
import { setMarkdown } from './handle';
import { addImages } from './images/add-image';
import { SourceView } from './SourceView';
import { TextBox, type TextBoxProps, type TextHome } from './TextBox';

interface Controlled {
  /** Markdown. `onChange` is called only for an edit, never for opening. */
  value: string;
  onChange: (markdown: string) => void;
}

const HOME: TextHome = { addImages };

function KeepInStep({ editor, value, onChange }: Controlled & { editor: Editor }): null {
  /** The Markdown that the document stands for. */
  const shown = useRef('');
  useLayoutEffect(() => {
    if (value === shown.current) return;
    shown.current = value;
    setMarkdown(editor, value, true);
  }, [editor, value]);
  useEffect(() => {
    function report(): void {
      const markdown = writeDocument(editor.state.doc);
      if (markdown === shown.current) return;
      shown.current = markdown;
      onChange(markdown);
    }
    editor.on('update', report);
    return () => void editor.off('update', report);
  }, [editor, onChange]);
  return null;
}

/** The editor for one person, whose text is a form's value. */
export function RichText({ value, onChange, ...props }: Controlled & Omit<TextBoxProps, 'home'>): ReactElement {
  return (
    <TextBox
      {...props}
      home={HOME}
      source={<SourceView {...{ value, onChange }} label={props.label} readOnly={props.readOnly} />}
      below={(editor) => <KeepInStep {...{ editor, value, onChange }} />}
    />
  );
}
