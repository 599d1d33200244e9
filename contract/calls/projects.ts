import { z } from 'zod';
import { defineCalls } from '../call';
import { assessmentRecords } from '../records/assessments';
import { assetRecords } from '../records/assets';
import { projectRecords } from '../records/projects';
import { AssetIds, TargetsInput } from '../schemas/assets';
import { Warnings } from '../schemas/common';
import { NewAssessment, NewProject, TeamPlace } from '../schemas/projects';

export const projectCalls = defineCalls({
  'POST /customers/:id/projects': {
    summary: 'Add a project without a quote',
    body: NewProject,
    reply: projectRecords.reply,
  },
  'POST /projects/:id/assessments': {
    summary: 'Add an unbilled assessment',
    body: NewAssessment,
    reply: assessmentRecords.reply,
  },
  'POST /projects/:id/scope': {
    summary: "Add hosts, ranges and URLs to a project's scope",
    body: TargetsInput,
    reply: { assets: z.array(assetRecords.schema) },
  },
  'POST /projects/:id/scope/assets': {
    summary: "Add assets from the inventory to a project's scope",
    body: AssetIds,
    reply: { assets: z.array(assetRecords.schema) },
  },
  'POST /assets/:id/merge': { summary: 'Merge duplicates into this asset', body: AssetIds, reply: assetRecords.reply },
  'POST /projects/:id/team': {
    summary: "Put an engineer on a project's team, or change when they leave it",
    body: TeamPlace,
    reply: { project: projectRecords.schema, warnings: Warnings },
  },
  'DELETE /projects/:id/team/:userId': {
    summary: "Take an engineer off a project's team",
    reply: { project: projectRecords.schema, warnings: Warnings },
  },
  'DELETE /projects/:id/scope/:assetId': { summary: "Take an asset out of a project's scope", reply: {} },
});

declare module '../api' {
  interface Declared {
    projectCalls: typeof projectCalls;
  }
}
