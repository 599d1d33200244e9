import { Alert, Link } from '@mui/material';
import { useAtomValue } from 'jotai';
import { Fragment, useState, type ReactElement } from 'react';
import { Link as RouterLink, useLocation } from 'react-router-dom';
import type { Assessment } from '@contract/schemas/assessments';
import type { Pin, TextChange } from '@contract/schemas/writing';
import { countOf } from '@contract/text';
import { useAll } from '../../dataProvider/hooks';
import { api, ApiFailure } from '../../dataProvider/http';
import { dropDraft, readDraft, writeDraft } from '../../state/drafts';
import { saveEverything, saveStateAtom, useHasUnsentEdits } from '../../ui/autosave/useAutosave';
import { useDraftKey } from '../../ui/forms/drafts';
import { FormDialog, MAIN } from '../../ui/forms/FormDialog';
import { REQUIRED, Text } from '../../ui/forms/inputs';
import { ChangeList } from './panels/Changes';
import { CheckList } from './panels/CheckList';
import { useOutline } from './panels/Outline';
import { findingPath } from './places';

function OpenComments({ assessmentId }: { assessmentId: string }): ReactElement | false {
  const { length } = useAll<Pin>(`assessments/${assessmentId}/pins`).data?.filter(({ resolved }) => !resolved) ?? [];
  return (
    length > 0 && (
      <Alert severity="warning" role="status">
        The report has {countOf(length, 'open comment')}.
      </Alert>
    )
  );
}

/** Edits to a finding that is not on the page are sent only once it is opened again. */
function UnsentEdits({ assessmentId }: { assessmentId: string }): ReactElement[] {
  const hasUnsentEdits = useHasUnsentEdits();
  // Looks again whenever a save on this page ends.
  useAtomValue(saveStateAtom);
  return (useOutline(assessmentId) ?? [])
    .filter(({ id }) => hasUnsentEdits(id))
    .map(({ id, reference }) => (
      <Alert key={id} severity="error">
        This browser holds changes to {reference} that are not saved.{' '}
        <Link component={RouterLink} to={findingPath(id, assessmentId)} color="inherit" underline="always">
          Open {reference}
        </Link>
      </Alert>
    ));
}

function Verdict({ assessment: { id, customer, version } }: { assessment: Assessment }): ReactElement {
  // The version when the reading began. The page follows later changes, but the reader may be past them by then.
  const key = useDraftKey(`reading:${id}`) ?? '';
  const readVersion = (): number => readDraft<number>(key) ?? version;
  useState(() => writeDraft(key, readVersion()));
  const [unseen, setUnseen] = useState<TextChange[]>();

  async function review(body: object): Promise<void> {
    await api.post(`assessments/${id}/review`, body);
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
      throw new Error(`${error.message} Read the changes above, then approve again.`, { cause: error });
    }
  }

  return (
    <>
      <FormDialog<{ reason: string }>
        label="Send back"
        submit={({ reason }) => saveEverything().then(() => review({ approve: false, reason }))}
        draft={`reject:${id}`}
        done="The report went back to its authors."
      >
        <Text source="reason" label="What must change" multiline minRows={4} autoFocus validate={REQUIRED} />
      </FormDialog>
      <FormDialog
        label="Approve and deliver"
        button={MAIN}
        text={`The findings and the final report go to ${customer.name} as they read now.`}
        submit={() => saveEverything().then(() => approve(readVersion()))}
        done="The report is delivered."
      >
        <UnsentEdits assessmentId={id} />
        <OpenComments assessmentId={id} />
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
          label="Submit for proofreading"
          button={MAIN}
          text="Every finding in the report is marked ready. The customer sees nothing until it is approved."
          submitLabel="Submit"
          submit={() => saveEverything().then(() => api.post(`assessments/${id}/submit`))}
          done="Submitted for proofreading."
        >
          <UnsentEdits assessmentId={id} />
          <OpenComments assessmentId={id} />
          <CheckList assessmentId={id} isBrief />
        </FormDialog>
      )}
      {can.includes('approve') && <Verdict assessment={assessment} />}
    </Fragment>
  );
}
