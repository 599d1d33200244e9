import CommentIcon from '@mui/icons-material/AddCommentOutlined';
import { useCallback, useMemo, type ComponentType, type ReactElement } from 'react';
import { useNotify } from 'react-admin';
import { Conflict } from '../../../ui/autosave/Conflict';
import type { Autosaved } from '../../../ui/autosave/useAutosave';
import type { FieldHandle } from '../../../ui/editor/handle';
import { RichText } from '../../../ui/editor/RichText';
import { ToolButton } from '../../../ui/editor/ToolButton';
import { AiAction } from '../../ai/editor/buttons';
import type { Markable } from '../../ai/editor/saving';
import { keyOf, labelOf, useDesk, type Place } from '../places';

export interface FieldActionProps {
  handle: FieldHandle;
  place: Place;
  form: Markable;
  readOnly: boolean;
}

function CommentAction({ handle, place }: FieldActionProps): ReactElement {
  const desk = useDesk();
  const notify = useNotify();
  function start(): void {
    const passage = handle.selection()?.passage;
    if (passage) desk.startComment({ ...place, passage });
    else notify('Select the words that you want to comment on.', { type: 'info' });
  }
  return <ToolButton label="Comment on the selection" icon={CommentIcon} onClick={start} />;
}

/** Each is added to the toolbar of every text in a report. */
const FIELD_ACTIONS: ComponentType<FieldActionProps>[] = [CommentAction, AiAction];

interface DeskTextProps<Field extends string, Values extends Record<Field, string>> {
  form: Autosaved<Values> & Markable;
  field: Field & keyof Values;
  findingId: string | null;
  readOnly: boolean;
}

/** One Markdown field of a report or a finding, with its comments, screenshots and conflicts. */
export function DeskText<Field extends string, Values extends Record<Field, string>>({
  form,
  field,
  findingId,
  readOnly,
}: DeskTextProps<Field, Values>): ReactElement {
  const { assessmentId, pins, fields, showComment } = useDesk();
  const place = { findingId, field };
  const key = keyOf(place);
  const anchors = useMemo(() => pins.filter((pin) => !pin.resolved && keyOf(pin) === key), [pins, key]);
  const register = useCallback(
    (handle: FieldHandle) => {
      fields.set(key, handle);
      return () => void fields.delete(key);
    },
    [fields, key],
  );
  return (
    <>
      <Conflict form={form} field={field} label={labelOf(field)} />
      <RichText
        {...{ anchors, readOnly }}
        label={labelOf(field)}
        value={form.values[field]}
        onChange={(markdown) => form.set(field, markdown as Values[Field])}
        problem={form.problems[field]}
        uploadTo={`assessments/${assessmentId}/uploads`}
        onReady={register}
        onAnchorClick={showComment}
        actions={(handle) =>
          FIELD_ACTIONS.map((Action, index) => <Action key={index} {...{ handle, place, form, readOnly }} />)
        }
      />
    </>
  );
}
