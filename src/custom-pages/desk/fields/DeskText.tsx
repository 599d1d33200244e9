import CommentIcon from '@mui/icons-material/AddCommentOutlined';
import { useCallback, useMemo, type ComponentType, type ReactElement } from 'react';
import { useNotify } from 'react-admin';
import { t } from '@contract/i18n';
import { SharedText } from '../../../editor/shared/SharedText';
import type { SharedDocument } from '../../../editor/shared/document';
import type { SharedForm } from '../../../editor/shared/form';
import type { FieldHandle } from '../../../editor/handle';
import { ToolButton } from '../../../editor/ToolButton';
import { keyOf, useLabelOf, useDesk, type Place } from '../../../shared/desk-places';
import { AiAction } from '../assistant/buttons';

export interface FieldActionProps {
  handle: FieldHandle;
  place: Place;
  document: SharedDocument;
  readOnly: boolean;
}

function CommentAction({ handle, place }: FieldActionProps): ReactElement {
  const desk = useDesk();
  const notify = useNotify();
  function start(): void {
    const passage = handle.selection()?.passage;
    if (passage) desk.startComment({ ...place, passage });
    else notify(t('Select the words that you want to comment on.'), { type: 'info' });
  }
  return <ToolButton label={t('Comment on the selection')} icon={CommentIcon} onClick={start} />;
}

/** Each is added to the toolbar of every text in a report. */
const FIELD_ACTIONS: ComponentType<FieldActionProps>[] = [CommentAction, AiAction];

interface DeskTextProps<Values extends object> {
  form: SharedForm<Values>;
  field: keyof Values & string;
  findingId: string | null;
  readOnly: boolean;
  label?: string;
  hint?: string;
}

/** One Markdown field of a report or a finding, with its comments and screenshots. */
export function DeskText<Values extends object>(props: DeskTextProps<Values>): ReactElement {
  const labelOf = useLabelOf();
  const { form, field, findingId, readOnly, label = labelOf(field), hint } = props;
  const { document } = form;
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
    <SharedText
      {...{ form, field, label, anchors, readOnly, hint }}
      id={key}
      kind={!findingId ? 'section' : field === 'evidence' ? 'evidence' : 'finding'}
      uploadTo={assessmentId}
      onReady={register}
      onAnchorClick={showComment}
      actions={(handle) =>
        FIELD_ACTIONS.map((Action, index) => <Action key={index} {...{ handle, place, document, readOnly }} />)
      }
    />
  );
}
