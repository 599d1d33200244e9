import type { ReactElement } from 'react';
import { DateInput, SelectInput, useNotify } from 'react-admin';
import type { BodyOf } from '@contract/api';
import { formatDate } from '@contract/dates';
import { t } from '@contract/i18n';
import type { Project } from '@contract/schemas/projects';
import { dataProvider } from '../../dataProvider';
import { useAll } from '../../dataProvider/hooks';
import { EmptyState } from '../../ui/EmptyState';
import { FormDialog } from '../../ui/forms/FormDialog';
import { REQUIRED } from '../../ui/forms/inputs';
import { Identity, Initials } from '../../ui/Identity';
import { QUIET, Row } from '../../ui/Rows';
import { Section } from '../../ui/Section';
import { StatusChip } from '../../ui/StatusChip';

type Changed = Promise<{ warnings: string[] }>;

const endInput = (
  <DateInput
    source="endsOn"
    label={t('Access ends on')}
    helperText={t('The first day without access. Leave it empty for no end.')}
  />
);

function EngineerInput({ taken }: { taken: string[] }): ReactElement {
  const { data = [] } = useAll('users', { roles: 'engineer', status: ['active', 'invited'] });
  return (
    <SelectInput
      source="userId"
      label={t('Engineer')}
      choices={data.filter(({ id }) => !taken.includes(id))}
      optionText="name"
      validate={REQUIRED}
    />
  );
}

export function ProjectTeam({ project }: { project: Project }): ReactElement {
  const team = project.team ?? [];
  const canChange = project.can.includes('team');
  const notify = useNotify();
  async function tell(change: Changed): Promise<void> {
    const { warnings } = await change;
    notify(warnings.join(' ') || t('Team saved.'), { type: warnings.length > 0 ? 'warning' : 'success' });
  }
  const save = (place: BodyOf<'POST /projects/:id/team'>): Promise<void> =>
    tell(dataProvider.call('POST /projects/:id/team', { id: project.id, body: place }));
  return (
    <Section
      title={t('Team')}
      flush
      actions={
        canChange && (
          <FormDialog
            label={t('Add an engineer')}
            submitLabel={t('Add')}
            text={t('They can read the project’s findings, scope and test credentials.')}
            submit={save}
          >
            <EngineerInput taken={team.map(({ id }) => id)} />
            {endInput}
          </FormDialog>
        )
      }
    >
      {team.length === 0 && (
        <EmptyState title={t('No engineers yet')} text={t('They join the team when they are scheduled.')} />
      )}
      {team.map(({ id, name, endsOn, hasLeft }) => (
        <Row
          key={id}
          actions={
            <>
              {hasLeft && <StatusChip label={t('No access')} />}
              {canChange && (
                <>
                  <FormDialog
                    label={t('Remove')}
                    button={QUIET}
                    title={t('Take {name} off the team?', { name })}
                    text={t('They lose the project at once.')}
                    isDestructive
                    submit={() =>
                      tell(dataProvider.call('DELETE /projects/:id/team/:userId', { id: project.id, userId: id }))
                    }
                  />
                  <FormDialog
                    label={t('End date')}
                    button={QUIET}
                    title={t('When {name} leaves', { name })}
                    submitLabel={t('Save')}
                    initial={{ userId: id, endsOn }}
                    submit={save}
                  >
                    {endInput}
                  </FormDialog>
                </>
              )}
            </>
          }
        >
          <Identity
            name={name}
            lead={<Initials name={name} isPerson />}
            details={[
              t('Engineer'),
              endsOn &&
                (hasLeft
                  ? t('Access ended on {endsOn}', { endsOn: formatDate(endsOn) })
                  : t('Access ends on {endsOn}', { endsOn: formatDate(endsOn) })),
            ]}
          />
        </Row>
      ))}
    </Section>
  );
}
