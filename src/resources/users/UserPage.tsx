import { Alert, Link, Stack, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { Link as RouterLink } from 'react-router-dom';
import { formatInstant } from '@contract/dates';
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
          Users
        </Link>,
      ]}
      status={<UserStatus user={user} />}
      summary={user.email}
      actions={<UserActions user={user} projects={projects} />}
      notices={
        <>
          {user.status === 'invited' && <Alert severity="info">They have not activated their account yet.</Alert>}
          {user.isLockedDown && (
            <Alert severity="warning">
              They reported that someone else used their account. It opens again when they reset their password.
            </Alert>
          )}
          {!user.confirmed && user.status !== 'removed' && (
            <Alert severity="warning">
              A seller invited them, so they see only quotes and progress until a manager or their company’s admin
              confirms them.
            </Alert>
          )}
        </>
      }
      aside={
        <Facts
          title="Account"
          facts={{
            Invited: dayOf(user.createdAt),
            By: user.invitedBy?.name,
            'Last sign-in': user.lastSignInAt ? formatInstant(user.lastSignInAt) : 'Never',
          }}
        />
      }
    >
      <WithTabs of="users" record={user}>
        <Section title="Access">
          <Facts
            facts={{
              Company: user.company.name,
              Roles: user.roles.map((role) => ROLE_LABELS[role]).join(', '),
              Ends: dateOrBlank(user.endsOn) || 'No end date',
            }}
          />
        </Section>
        {hasOwnProjects && projects && (
          <Section title="Projects">
            <Stack spacing={1} sx={{ alignItems: 'start' }}>
              {projects.map((project) => (
                <RecordLink key={project.id} resource="projects" to={project} />
              ))}
              {projects.length === 0 && <Typography color="textSecondary">They can open no project.</Typography>}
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
