import { Link, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { Link as RouterLink, useNavigate } from 'react-router-dom';
import { t } from '@contract/i18n';
import type { Checklist, LibraryStep } from '@contract/records/checklists';
import { dataProvider } from '../../dataProvider';
import { useDeleteRecord } from '../../dataProvider/hooks';
import { ActionButton } from '../../ui/ActionButton';
import { EmptyState } from '../../ui/EmptyState';
import { FormDialog, MAIN } from '../../ui/forms/FormDialog';
import { InputRow, REQUIRED, Text } from '../../ui/forms/inputs';
import { useSave } from '../../ui/forms/useSave';
import { RecordPage, WithRecord } from '../../ui/RecordPage';
import { WithTabs } from '../../ui/RecordTabs';
import { QUIET, Row } from '../../ui/Rows';
import { Section } from '../../ui/Section';

function StepInputs(): ReactElement {
  return (
    <>
      <Text source="title" label={t('What is to be tested')} validate={REQUIRED} autoFocus />
      <InputRow>
        <Text source="code" label={t('Id')} placeholder="WSTG-INPV-05" />
        <Text source="group" label={t('Group')} />
      </InputRow>
      <Text source="guidance" label={t('Guidance')} multiline />
    </>
  );
}

function ChecklistView({ list }: { list: Checklist }): ReactElement {
  const { id, name, credit, steps, version, can } = list;
  const [remove, rename, navigate] = [useDeleteRecord('checklists'), useSave('checklists'), useNavigate()];
  const save = (changed: LibraryStep[]): Promise<unknown> =>
    dataProvider.call('POST /checklists/:id', { id, body: { version, steps: changed } });
  const actions = can.includes('edit') && (
    <>
      <FormDialog
        label={t('Delete')}
        title={t('Delete checklist')}
        text={t(
          'Assessments keep the steps that they took from it. A service that names it goes back to its methodology.',
        )}
        isFinal
        isDestructive
        submit={() => remove(id).then(() => navigate('/app/checklists'))}
        done={t('Checklist deleted.')}
      />
      <FormDialog<Checklist> label={t('Rename')} submitLabel={t('Save')} initial={list} submit={rename}>
        <Text source="name" label={t('Name')} validate={REQUIRED} />
        <Text source="credit" label={t('Source and licence')} />
      </FormDialog>
      <FormDialog<LibraryStep>
        label={t('Add a step')}
        button={MAIN}
        initial={{ group: steps.at(-1)?.group }}
        submit={(step) => save([...steps, step])}
        done={t('Step added.')}
      >
        <StepInputs />
      </FormDialog>
    </>
  );
  const actionsOf = (step: LibraryStep): ReactElement => (
    <>
      <FormDialog<LibraryStep>
        label={t('Edit')}
        title={t('Edit step')}
        button={QUIET}
        submitLabel={t('Save')}
        initial={step}
        submit={(edited) => save(steps.map((each) => (each === step ? edited : each)))}
      >
        <StepInputs />
      </FormDialog>
      <ActionButton
        label={t('Remove')}
        button={QUIET}
        action={() => save(steps.filter((each) => each !== step))}
        done={t('Step removed.')}
      />
    </>
  );
  return (
    <RecordPage
      title={name}
      trail={[
        <Link component={RouterLink} to="/app/checklists">
          {t('Checklists')}
        </Link>,
      ]}
      summary={credit}
      actions={actions}
    >
      <WithTabs of="checklists" record={list}>
        {steps.length === 0 && <EmptyState title={t('No steps yet')} />}
        {[...new Set(steps.map(({ group }) => group))].map((group) => (
          <Section key={group} title={group || t('Steps')} flush>
            {steps.map(
              (step, index) =>
                step.group === group && (
                  <Row key={index} actions={can.includes('edit') && actionsOf(step)}>
                    <div>
                      <b>{step.code}</b> {step.title}
                      <Typography variant="body2" color="textSecondary" sx={{ whiteSpace: 'pre-line' }}>
                        {[step.level !== null && t('Level {level}', { level: step.level }), step.guidance]
                          .filter(Boolean)
                          .join(' · ')}
                      </Typography>
                    </div>
                  </Row>
                ),
            )}
          </Section>
        ))}
      </WithTabs>
    </RecordPage>
  );
}

export default function ChecklistPage(): ReactElement {
  return <WithRecord<Checklist>>{(list) => <ChecklistView list={list} />}</WithRecord>;
}
