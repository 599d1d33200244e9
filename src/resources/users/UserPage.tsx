import { Alert, Link, Stack, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { Link as RouterLink } from 'react-router-dom';
import { formatInstant } from '@contract/dates';
import { t } from '@contract/i18n';
import { ROLE_LABELS } from '@contract/roles';
import type { User } from '@contract/schemas/users';
import { useRead } from '../../dataProvider/hooks';
import { Facts } from '../../ui/Facts';
import { WithTabs } from '../../ui/RecordTabs';
import { dateOrBlank, dayOf } from '../../ui/format';
import { RecordLink } from '../../ui/RecordLink';
import { RecordPage, WithRecord } from '../../ui/RecordPage';
import { Section } from '../../ui/Section';
import { UserActions } from './UserActions';
import { UserStatus } from './UserTable';

function UserView({ user }: { user: User }): ReactElement {
  const projects = useRead('GET /users/:id/projectAccess', { id: user.id }).data?.projects;
  const hasOwnProjects =
    user.roles.includes('engineer') || (user.accountType === 'customer' && !user.roles.includes('customer-admin'));
  return (
    <RecordPage
      title={user.name}
      trail={[
        <Link key="users" component={RouterLink} to="/app/users">
          {t('Users')}
        </Link>,
      ]}
      status={<UserStatus user={user} />}
      summary={user.email}
      actions={<UserActions user={user} projects={projects} />}
      notices={
        <>
          {user.status === 'invited' && (
            <Alert severity="info">{t('They have not activated their account yet.')}</Alert>
          )}
          {user.isLockedDown && (
            <Alert severity="warning">
              {t('They reported that someone else used their account. It opens again when they reset their password.')}
            </Alert>
          )}
          {!user.confirmed && user.status !== 'removed' && (
            <Alert severity="warning">
              {t(
                'A seller invited them, so they see only quotes and progress until a manager or their company’s admin confirms them.',
              )}
            </Alert>
          )}
        </>
      }
      aside={
        <Facts
          title={t('Account')}
          facts={{
            [t('Invited')]: dayOf(user.createdAt),
            [t('By')]: user.invitedBy?.name,
            [t('Last sign-in')]: user.lastSignInAt ? formatInstant(user.lastSignInAt) : t('Never'),
          }}
        />
      }
    >
      <WithTabs of="users" record={user}>
        <Section title={t('Access')}>
          <Facts
            facts={{
              [t('Company')]: user.company.name,
              [t('Roles')]: user.roles.map((role) => ROLE_LABELS[role]).join(', '),
              [t('Ends')]: dateOrBlank(user.endsOn) || t('No end date'),
            }}
          />
        </Section>
        {hasOwnProjects && projects && (
          <Section title={t('Projects')}>
            <Stack spacing={1} sx={{ alignItems: 'start' }}>
              {projects.map((project) => (
                <RecordLink key={project.id} resource="projects" to={project} />
              ))}
              {projects.length === 0 && <Typography color="textSecondary">{t('They can open no project.')}</Typography>}
            </Stack>
          </Section>
        )}
      </WithTabs>
    </RecordPage>
  );
}

export default function UserPage(): ReactElement {
  return <WithRecord<User>>{(user) => <UserView user={user} />}</WithRecord>;
}
