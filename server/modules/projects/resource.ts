import { eq, lte, sql, type SQL } from 'drizzle-orm';
import type { CalendarDate } from '@contract/dates';
import { projectRecords } from '@contract/records/projects';
import { actsAs, TEAM } from '@contract/roles';
import { ProjectDetails, ProjectProgress } from '@contract/schemas/projects';
import { SEVERITIES } from '@contract/severity';
import { checklistShareOf, isInsider, ownProject, projectScope } from '../../access/projects';
import { isOnTeam, receivesResults } from '../../access/standing';
import {
  allOf,
  among,
  anyOf,
  countRows,
  jsonObject,
  jsonRows,
  lookUp,
  onlyWhere,
  referenceTo,
  rowReader,
} from '../../platform/database/sql';
import { defineResource } from '../../platform/resource/resource';
import { assessments } from '../../schema/assessments';
import { customers } from '../../schema/companies';
import { findingRevisions, findings } from '../../schema/findings';
import { projects, teamMembers } from '../../schema/projects';
import { users } from '../../schema/users';
import { servicesTested } from './sold-services';

const ofProject = eq(assessments.projectId, projects.id);

const urgency = sql`array_position(array['draft', 'testing', 'scheduled', 'delivered', 'unscheduled', 'closed'], ${assessments.stage})`;

/** A value of the assessment under way, else of the next that has dates, else of the last delivered, else of the first. */
const ofCurrentAssessment = rowReader(
  assessments,
  ofProject,
  sql`${urgency}, case when ${assessments.deliveredAt} is null then 1 else -1 end * ${assessments.number}`,
);

const countBySeverity = jsonObject(
  Object.fromEntries(
    SEVERITIES.map((severity) => [severity, sql`count(*) filter (where ${findingRevisions.severity} = ${severity})`]),
  ),
);
const openFindings = sql`(select ${countBySeverity} from ${findings} join ${findingRevisions} on ${findingRevisions.id} = ${findings.publishedRevisionId}
  where ${allOf(eq(findings.projectId, projects.id), sql`${findings.status} in ('open', 'retest-requested')`)})`;

const memberName = lookUp(users.name, users, eq(users.id, teamMembers.userId));
function teamOn(today: CalendarDate): SQL {
  const { userId, endsOn } = teamMembers;
  const isGone = anyOf(eq(users.status, 'removed'), lte(users.endsOn, today));
  const hasLeft = sql`coalesce(${anyOf(lte(endsOn, today), among(userId, users.id, isGone))}, false)`;
  return jsonRows(
    teamMembers,
    { id: userId, name: memberName, endsOn, hasLeft },
    eq(teamMembers.projectId, projects.id),
    memberName,
  );
}

export const projectResource = defineResource(projectRecords, {
  scope: projectScope,
  computed: (actor) => ({
    customer: referenceTo(customers, projects.customerId),
    stage: ofCurrentAssessment(assessments.stage),
    startsOn: ofCurrentAssessment(assessments.startsOn),
    endsOn: ofCurrentAssessment(assessments.endsOn),
    currentAssessmentId: ofCurrentAssessment(assessments.id),
    checklist: ofCurrentAssessment(checklistShareOf(assessments.id)),
    assessmentCount: countRows(assessments, ofProject),
    openFindings: onlyWhere(anyOf(isOnTeam(actor, projects.id), receivesResults(actor, ownProject)), openFindings),
    services: onlyWhere(isInsider(actor, ownProject), servicesTested),
    team: onlyWhere(isInsider(actor, ownProject), teamOn(actor.today)),
    isTeam: isOnTeam(actor, projects.id),
  }),
  viewFor: (actor) => (actsAs(actor, ...TEAM) || actor.accountType === 'customer' ? ProjectDetails : ProjectProgress),
  can: ({ isTeam }, actor) => [
    ...(actsAs(actor, 'manager') ? ['edit', 'scope', 'team', 'addAssessment'] : []),
    ...(isTeam ? ['importScan'] : []),
  ],
});
