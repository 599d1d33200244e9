import { t } from '@contract/i18n';
import { folded } from '@contract/text';
import ClosedIcon from '@mui/icons-material/ChevronRight';
import OpenIcon from '@mui/icons-material/ExpandMore';
import { Box, ButtonBase, LinearProgress, TextField, ToggleButton, ToggleButtonGroup, Typography } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { CheckboxGroupInput, SelectInput, useNotify } from 'react-admin';
import type { Assessment } from '@contract/schemas/assessments';
import type { ChecklistShare, ChecklistStep } from '@contract/schemas/checklists';
import { dataProvider } from '../../dataProvider';
import { useAll } from '../../dataProvider/hooks';
import { useSession } from '../../state/session';
import { EmptyState } from '../../ui/EmptyState';
import { entriesOf } from '../../ui/format';
import { FormDialog } from '../../ui/forms/FormDialog';
import { REQUIRED, Text } from '../../ui/forms/inputs';
import { QUIET, Rows } from '../../ui/Rows';
import { Section } from '../../ui/Section';
import { Step } from './Step';
import { stepName } from './WriteUp';

/** A longer list gets a search box, and opens one group at a time. */
const SHORT = 20;
const HEADING = {
  width: '100%',
  gap: 1,
  px: 1.5,
  py: 1.25,
  justifyContent: 'flex-start',
  textAlign: 'left',
  font: 'inherit',
  bgcolor: 'background.default',
  borderTop: 1,
  borderColor: 'divider',
};

export function Progress({ share: { done, total } }: { share: ChecklistShare }): ReactElement | null {
  if (total === 0) return null;
  return (
    <Box component="span" sx={{ display: 'inline-flex', alignItems: 'center', gap: 1, whiteSpace: 'nowrap' }}>
      <LinearProgress
        aria-hidden
        role="presentation"
        variant="determinate"
        value={(100 * done) / total}
        sx={{ width: 64, height: 6, borderRadius: 1 }}
      />
      {t('{done} of {total} steps', { done, total })}
    </Box>
  );
}

function AddChecklist({ id }: { id: string }): ReactElement | null {
  const { data = [] } = useAll('checklists');
  const notify = useNotify();
  if (data.length === 0) return null;
  async function add(body: { checklistId: string }): Promise<void> {
    const { added } = await dataProvider.call('POST /assessments/:id/checklists', { id, body });
    if (added > 0) notify(t('{added, plural, one {# step} other {# steps}} added.', { added }), { type: 'success' });
    else notify(t('This assessment has all of its steps already.'), { type: 'info' });
  }
  return (
    <FormDialog label={t('Add a checklist')} submit={add}>
      <SelectInput source="checklistId" label={t('Checklist')} choices={data} validate={REQUIRED} />
    </FormDialog>
  );
}

const VIEWS = { all: t('All'), open: t('Not tested'), failed: t('Failed'), mine: t('Mine') };

function Steps({
  steps,
  projectId,
  isTeam,
}: {
  steps: ChecklistStep[];
  projectId: string;
  isTeam: boolean;
}): ReactElement {
  const { user } = useSession();
  const [view, setView] = useState('all');
  const [q, setQ] = useState('');
  const [opened, setOpened] = useState<Record<string, boolean>>({});
  const shown = steps.filter(
    (step) =>
      (view === 'all' || (view === 'mine' ? step.ownerId === user.id : step.state === view)) &&
      folded(stepName(step)).includes(folded(q.trim())),
  );
  const sections = [...new Set(shown.map(({ section }) => section))];
  return (
    <>
      {steps.length > SHORT && (
        <Box sx={{ display: 'flex', flexWrap: 'wrap', gap: 1, p: 2 }}>
          <TextField
            type="search"
            placeholder={t('Search')}
            value={q}
            onChange={({ target }) => setQ(target.value)}
            slotProps={{ htmlInput: { 'aria-label': t('Search the steps') } }}
            sx={{ flex: '1 1 180px', m: 0 }}
          />
          {isTeam && (
            <ToggleButtonGroup
              exclusive
              size="small"
              aria-label={t('Steps to show')}
              value={view}
              onChange={(_event, next: string | null) => setView(next ?? 'all')}
            >
              {entriesOf(VIEWS).map(([value, label]) => (
                <ToggleButton key={value} value={value} sx={{ textTransform: 'none' }}>
                  {label}
                </ToggleButton>
              ))}
            </ToggleButtonGroup>
          )}
        </Box>
      )}
      {shown.length === 0 && <EmptyState title={t('No step matches')} />}
      {sections.map((section, index) => {
        const own = steps.filter((step) => step.section === section);
        const isOpen = opened[section] ?? (shown.length <= SHORT || index === 0);
        const failed = own.filter(({ state }) => state === 'failed').length;
        return (
          <div key={section}>
            <Typography variant="h3">
              <ButtonBase
                aria-expanded={isOpen}
                onClick={() => setOpened({ ...opened, [section]: !isOpen })}
                focusRipple
                sx={HEADING}
              >
                {isOpen ? <OpenIcon fontSize="small" /> : <ClosedIcon fontSize="small" />}
                {section || t('Added by the team')}
                <Typography
                  component="span"
                  variant="body2"
                  color="textSecondary"
                  sx={{ ml: 'auto', whiteSpace: 'nowrap' }}
                >
                  {failed > 0 && `${t('{failed} failed', { failed })} · `}
                  {t('{count} of {count2}', {
                    count: own.filter(({ state }) => state !== 'open').length,
                    count2: own.length,
                  })}
                </Typography>
              </ButtonBase>
            </Typography>
            {isOpen && shown.map((step) => step.section === section && <Step key={step.id} {...{ step, projectId }} />)}
          </div>
        );
      })}
    </>
  );
}

function RemoveSteps({ id }: { id: string }): ReactElement | null {
  const untouched = (useAll(`assessments/${id}/steps`).data ?? []).filter(
    ({ state, note }) => state === 'open' && !note,
  );
  const sections = [...new Set(untouched.map(({ section }) => section))];
  const choices = sections.map((section) => ({
    id: `group:${section}`,
    name: `${section || t('Added by the team')} (${untouched.filter((step) => step.section === section).length})`,
  }));
  function submit({ groups }: { groups: string[] }): Promise<unknown> {
    const ids = untouched.flatMap((step) => (groups.includes(`group:${step.section}`) ? step.id : []));
    return dataProvider.call('POST /assessments/:id/steps/remove', { id, body: { ids } });
  }
  if (untouched.length === 0) return null;
  return (
    <FormDialog
      label={t('Remove')}
      title={t('Remove untested steps')}
      button={QUIET}
      text={t('For those that were added by mistake. A step that has a result or a note stays.')}
      submit={submit}
      done={t('Steps removed.')}
    >
      <CheckboxGroupInput source="groups" label={t('Groups')} row={false} choices={choices} validate={REQUIRED} />
    </FormDialog>
  );
}

export function Checklist({ assessment: { id, can, checklist, projectId } }: { assessment: Assessment }): ReactElement {
  const isTeam = useSession().user.accountType === 'staff';
  return (
    <Section
      title={t('Checklist')}
      flush
      actions={
        <>
          <Progress share={checklist} />
          {can.includes('tick') && <RemoveSteps id={id} />}
          {can.includes('tick') && <AddChecklist id={id} />}
          {can.includes('tick') && (
            <FormDialog
              label={t('Add a step')}
              submit={dataProvider.submitTo('POST /assessments/:id/steps', { id })}
              done={t('Step added.')}
            >
              <Text source="text" label={t('What is to be tested')} autoFocus validate={REQUIRED} />
            </FormDialog>
          )}
        </>
      }
    >
      <Rows
        list={useAll(`assessments/${id}/steps`)}
        empty={{
          title: t('No steps yet'),
          text: t('The steps come from the service. The team can add its own once testing has started.'),
        }}
      >
        {(steps) => <Steps {...{ steps, projectId, isTeam }} />}
      </Rows>
    </Section>
  );
}
