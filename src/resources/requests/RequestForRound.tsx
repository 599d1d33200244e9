import { Alert, Link } from '@mui/material';
import type { ReactElement } from 'react';
import { t } from '@contract/i18n';
import type { Assessment } from '@contract/schemas/assessments';
import { Link as RouterLink } from 'react-router-dom';
import { dataProvider } from '../../dataProvider';
import { useAll } from '../../dataProvider/hooks';
import { FormDialog, SMALL } from '../../ui/forms/FormDialog';
import { REQUIRED, Text } from '../../ui/forms/inputs';
import { wishedDays } from './RequestTable';

/** For a manager: what the customer asked for, with its targets ready to go into scope. */
export function RequestForRound({
  assessment: { id, projectId },
}: {
  assessment: Assessment;
}): ReactElement | undefined {
  const request = useAll('requests', { forAssessmentId: id }).data?.[0];
  return (
    request && (
      <Alert
        severity="info"
        action={
          request.targets && (
            <FormDialog
              label={t('Add its targets')}
              button={{ ...SMALL, color: 'inherit' }}
              title={t('Add the requested targets to the scope')}
              text={t('As the customer typed them. Keep those that belong to this project.')}
              submitLabel={t('Add to scope')}
              initial={{ targets: request.targets }}
              submit={dataProvider.submitTo('POST /projects/:id/scope', { id: projectId })}
              done={t('Scope saved.')}
            >
              <Text source="targets" label={t('Hosts, ranges and URLs')} multiline minRows={3} validate={REQUIRED} />
            </FormDialog>
          )
        }
      >
        {request.askedBy}{' '}
        <Link component={RouterLink} to={`/app/requests/${request.id}`} underline="always">
          {t('asked for this test')}
        </Link>{' '}
        {wishedDays(request)}
      </Alert>
    )
  );
}
