import { useAtomValue } from 'jotai';
import { useMemo, type ReactElement } from 'react';
import { textFieldsIn } from '@contract/shared-documents';
import { RowsSkeleton } from '../../ui/Skeletons';
import { TextBox, type TextBoxProps, type TextHome } from '../TextBox';
import { sharedExtensions } from './extensions';
import { FieldSuggestions } from './FieldSuggestions';
import { setText, suggesterAtom, type SharedForm } from './form';
import { addScreenshots } from './screenshots';
import { SharedSource } from './SharedSource';

interface SharedTextProps<Values extends object> extends Omit<TextBoxProps, 'home' | 'problem'> {
  form: SharedForm<Values>;
  field: keyof Values & string;
}

/** One Markdown field of a shared document. */
export function SharedText<Values extends object>({ form, field, ...props }: SharedTextProps<Values>): ReactElement {
  const { document } = form;
  const { label } = props;
  const readOnly = form.readOnly || props.readOnly === true;
  const isSuggesting = useAtomValue(suggesterAtom) !== undefined;
  const home = useMemo(
    (): TextHome => ({
      extensions: (onTooLong) => sharedExtensions(document, field, onTooLong),
      replace: (markdown) => setText(document, field, markdown),
      addImages: (...parts) => addScreenshots({ document, field }, ...parts),
    }),
    [document, field],
  );
  // A section that has just been added reaches the document a moment after the outline.
  if (!textFieldsIn(document.doc).has(field)) return <RowsSkeleton rows={2} />;
  return (
    <TextBox
      key={`${document.name} ${field}`}
      {...{ ...props, home, readOnly }}
      problem={form.problems[field]}
      source={<SharedSource {...{ document, field, label }} readOnly={readOnly || isSuggesting} />}
      below={(editor) => <FieldSuggestions {...{ editor, document, field, label, readOnly }} />}
    />
  );
}
