import { Alert, Link } from '@mui/material';
import { Fragment, useState, type ReactElement } from 'react';
import { BooleanInput } from 'react-admin';
import { useLocation } from 'react-router-dom';
import type { BodyOf } from '@contract/api';
import { t } from '@contract/i18n';
import type { Assessment } from '@contract/schemas/assessments';
import type { TextChange } from '@contract/schemas/desk';
import { dataProvider } from '../../dataProvider';
import { ApiFailure } from '../../dataProvider/failure';
import { useAll } from '../../dataProvider/hooks';
import { saveEverything } from '../../editor/shared/sending';
import { useGoTo, useLabelOf } from '../../shared/desk-places';
import { dropDraft, readDraft, writeDraft } from '../../state/drafts';
import { useDraftKey } from '../../ui/forms/drafts';
import { FormDialog, MAIN } from '../../ui/forms/FormDialog';
import { REQUIRED, Text } from '../../ui/forms/inputs';
import { rich } from '../../ui/rich';
import { CheckList } from './CheckResults';
import { SuggestionList } from './SuggestionList';
import { useOutline, useSuggestions } from './outline';
import { ChangeList } from './ReportChanges';

function OpenComments({ assessmentId }: { assessmentId: string }): ReactElement | false {
  const { length } = useAll(`assessments/${assessmentId}/pins`).data?.filter(({ resolved }) => !resolved) ?? [];
  return (
    length > 0 && (
      <Alert severity="warning" role="status">
        {t('The report has {length, plural, one {# open comment} other {# open comments}}.', { length })}
      </Alert>
    )
  );
}

/** What the editor shows and the record has refused would be missing from the report. */
function UnsavedFields({ assessmentId }: { assessmentId: string }): ReactElement[] {
  const references = new Map(useOutline(assessmentId)?.map(({ id, reference }) => [id, reference]));
  const [labelOf, goTo] = [useLabelOf(), useGoTo(assessmentId)];
  return (useSuggestions(assessmentId)?.unsaved ?? []).map(({ findingId, field, problem }) => (
    <Alert key={`${findingId} ${field}`} severity="error">
      {rich('{references} has a change to “{field}” that is not saved. {problem} <link>Go there</link>', {
        references: references.get(findingId ?? '') ?? t('The report'),
        field: labelOf(field),
        problem,
        link: (text) => (
          <Link
            component="button"
            type="button"
            color="inherit"
            underline="always"
            onClick={() => goTo({ findingId, field })}
          >
            {text}
          </Link>
        ),
      })}
    </Alert>
  ));
}

/** With `mustAnswer`, the form is not sent until they are decided, or knowingly left. */
function WaitingSuggestions({
  assessmentId,
  mustAnswer,
}: {
  assessmentId: string;
  mustAnswer?: boolean;
}): ReactElement | false {
  const { length } = useSuggestions(assessmentId)?.suggestions ?? [];
  return (
    length > 0 && (
      <>
        <Alert severity="warning" role="status">
          {t(
            'The report has {length, plural, one {# suggestion} other {# suggestions}} that nobody has accepted. It reads without them.',
            { length },
          )}
        </Alert>
        <SuggestionList assessmentId={assessmentId} first={3} />
        {mustAnswer && (
          <BooleanInput source="leavesSuggestions" label={t('Deliver it without them')} helperText={false} />
        )}
      </>
    )
  );
}

/** Saves what was typed, and refuses to go on while the report differs from what its editor shows. */
async function requireSettled(id: string, leavesSuggestions = true): Promise<void> {
  await saveEverything();
  const { suggestions, unsaved } = await dataProvider.call('GET /assessments/:id/suggestededits', { id });
  if (unsaved.length > 0) throw new Error(t('Some changes to this report are not saved. Correct them first.'));
  if (suggestions.length > 0 && !leavesSuggestions)
    throw new Error(t('Accept or reject the suggestions, or choose to deliver the report without them.'));
}

function Verdict({ assessment: { id, customer, version } }: { assessment: Assessment }): ReactElement {
  // The version when the reading began. The page follows later changes, but the reader may be past them by then.
  const key = useDraftKey(`reading:${id}`) ?? '';
  const readVersion = (): number => readDraft<number>(key) ?? version;
  useState(() => writeDraft(key, readVersion()));
  const [unseen, setUnseen] = useState<TextChange[]>();

  async function review(body: BodyOf<'POST /assessments/:id/review'>): Promise<void> {
    await dataProvider.call('POST /assessments/:id/review', { id, body });
    dropDraft(key);
  }
  async function approve(from: number): Promise<void> {
    try {
      await review({ approve: true, version: from });
    } catch (error) {
      if (!(error instanceof ApiFailure) || error.body.code !== 'stale-version') throw error;
      const { assessment, changes } = error.body as { assessment: Assessment; changes: TextChange[] };
      // The reader's own edits raise the version too.
      if (changes.length === 0) return approve(assessment.version);
      writeDraft(key, assessment.version);
      setUnseen(changes);
      throw new Error(t('{message} Read the changes above, then approve again.', { message: error.message }), {
        cause: error,
      });
    }
  }

  return (
    <>
      <FormDialog<{ reason: string }>
        label={t('Send back')}
        submit={({ reason }) => saveEverything().then(() => review({ approve: false, reason }))}
        draft={`reject:${id}`}
        done={t('The report went back to its authors.')}
      >
        <Text source="reason" label={t('What must change')} multiline minRows={4} autoFocus validate={REQUIRED} />
      </FormDialog>
      <FormDialog<{ leavesSuggestions?: boolean }>
        label={t('Approve and deliver')}
        isFinal
        button={MAIN}
        text={t('The findings and the final report go to {customer} as they read now.', { customer: customer.name })}
        submit={({ leavesSuggestions = false }) =>
          requireSettled(id, leavesSuggestions).then(() => approve(readVersion()))
        }
        done={t('The report is delivered.')}
      >
        <UnsavedFields assessmentId={id} />
        <OpenComments assessmentId={id} />
        <WaitingSuggestions assessmentId={id} mustAnswer />
        {unseen ? <ChangeList changes={unseen} /> : <CheckList assessmentId={id} isBrief />}
      </FormDialog>
    </>
  );
}

/** Submitting, sending back and approving. Each first saves what was typed on the page. */
export function ReportMoves({ assessment }: { assessment: Assessment }): ReactElement {
  const { id, can } = assessment;
  // A check can lead to a place on this very page, which its dialog must then stop covering.
  const { key } = useLocation();
  return (
    <Fragment key={key}>
      {can.includes('submit') && (
        <FormDialog
          label={t('Submit for proofreading')}
          button={MAIN}
          text={t('Every finding in the report is marked ready. The customer sees nothing until it is approved.')}
          submitLabel={t('Submit')}
          submit={() => requireSettled(id).then(() => dataProvider.call('POST /assessments/:id/submit', { id }))}
          done={t('Submitted for proofreading.')}
        >
          <UnsavedFields assessmentId={id} />
          <OpenComments assessmentId={id} />
          <WaitingSuggestions assessmentId={id} />
          <CheckList assessmentId={id} isBrief />
        </FormDialog>
      )}
      {can.includes('approve') && <Verdict assessment={assessment} />}
    </Fragment>
  );
}
