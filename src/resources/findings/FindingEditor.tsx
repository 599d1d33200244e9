import { Box, Button, Card, Stack } from '@mui/material';
import type { ReactElement } from 'react';
import { Link, useNavigate } from 'react-router-dom';
import { FINDING_SECTION_LABELS, FINDING_SECTIONS } from '@contract/lifecycles/findings';
import type { Assessment } from '@contract/schemas/assessments';
import type { Finding } from '@contract/schemas/findings';
import { api } from '../../dataProvider/http';
import { dropDraft } from '../../state/drafts';
import { useDraftKey } from '../../ui/forms/drafts';
import { REQUIRED, Text } from '../../ui/forms/inputs';
import { MarkdownInput } from '../../ui/forms/MarkdownInput';
import { ServerForm } from '../../ui/forms/ServerForm';
import { SubmitButton } from '../../ui/forms/SubmitButton';
import { useSave } from '../../ui/forms/useSave';
import { PageHeader } from '../../ui/PageHeader';
import { RecordLink } from '../../ui/RecordLink';
import { WithRecord } from '../../ui/RecordPage';
import { LocationInputs, RatingInputs } from './FindingInputs';

interface FindingFormProps {
  title: string;
  assessment: { id: string; name: string };
  projectId: string;
  initial: Partial<Finding>;
  /** Where Discard leads. */
  back: string;
  save: (values: Finding, base: Partial<Finding>) => Promise<Finding>;
}

function FindingForm({ title, assessment, projectId, initial, back, save }: FindingFormProps): ReactElement {
  const navigate = useNavigate();
  const draft = initial.id ?? `new-finding:${assessment.id}`;
  const draftKey = useDraftKey(draft) ?? '';
  return (
    <ServerForm<Finding>
      initial={initial}
      draft={draft}
      submit={async (values, base) => navigate(`/app/findings/${(await save(values, base)).id}`, { replace: true })}
    >
      {(problem) => (
        <>
          <PageHeader
            title={title}
            trail={[<RecordLink resource="assessments" to={assessment} />]}
            summary="Long text is Markdown. Paste a screenshot where it belongs."
          />
          <Stack spacing={3} sx={{ maxWidth: 900 }}>
            <Card sx={{ p: 2 }}>
              <Stack spacing={1.5}>
                <Text source="title" label="Title" validate={REQUIRED} autoFocus />
                <RatingInputs />
                {FINDING_SECTIONS.map((section) => (
                  <MarkdownInput
                    key={section}
                    source={section}
                    label={FINDING_SECTION_LABELS[section]}
                    uploadTo={`assessments/${assessment.id}/uploads`}
                  />
                ))}
                <Text
                  source="internalNotes"
                  label="Internal notes"
                  multiline
                  helperText="Never shown to the customer"
                />
              </Stack>
            </Card>
            <LocationInputs projectId={projectId} known={initial.locations?.map(({ asset }) => asset) ?? []} />
            <Stack
              spacing={1.5}
              sx={{ position: 'sticky', bottom: 0, zIndex: 2, py: 1.5, bgcolor: 'background.default' }}
            >
              {problem}
              <Box sx={{ display: 'flex', justifyContent: 'flex-end', gap: 1 }}>
                <Button component={Link} to={back} color="inherit" onClick={() => dropDraft(draftKey)}>
                  Discard changes
                </Button>
                <SubmitButton label="Save finding" />
              </Box>
            </Stack>
          </Stack>
        </>
      )}
    </ServerForm>
  );
}

export function NewFinding(): ReactElement {
  return (
    <WithRecord<Assessment> resource="assessments">
      {(assessment) => (
        <FindingForm
          title="New finding"
          assessment={assessment}
          projectId={assessment.projectId}
          initial={{ locations: [] }}
          back={`/app/assessments/${assessment.id}`}
          save={async (values) =>
            (await api.post<{ finding: Finding }>(`assessments/${assessment.id}/findings`, values)).finding
          }
        />
      )}
    </WithRecord>
  );
}

export function EditFinding(): ReactElement {
  const save = useSave<Finding>('findings');
  return (
    <WithRecord<Finding> resource="findings">
      {(finding) =>
        finding.assessment && (
          <FindingForm
            title={`Edit ${finding.reference}`}
            assessment={finding.assessment}
            projectId={finding.projectId}
            initial={finding}
            back={`/app/findings/${finding.id}`}
            save={save}
          />
        )
      }
    </WithRecord>
  );
}
