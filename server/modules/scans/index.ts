import { scanCalls, ScanFields } from '@contract/calls/scans';
import { LIMITS } from '@contract/limits';
import { CUSTOMER_ROLES, TEAM } from '@contract/roles';
import { assetScope } from '../../access/assets';
import { projectScope, teamProjectScope } from '../../access/projects';
import { scanScope } from '../../access/scans';
import { keepWithRow } from '../../platform/files';
import { command, post, read } from '../../platform/http/route';
import { incomingFile } from '../../platform/http/transfer';
import type { Module } from '../../platform/module';
import { listRoute, recordCommand, resourceRoutes } from '../../platform/resource/routes';
import { parseInput } from '../../platform/validation';
import { addScan, cancelScan, matchColumns } from './commands';
import { compareLaterScans } from './compare';
import { openPortsOf } from './ports';
import { observationResource, scanResource } from './resources';
import { canRunScans, requestRun, runScan, startDueScans } from './running/run';
import { dismiss, goneIn, portChanges, ruleGroups, seenIn, undoTriage } from './triage';

export { addScan, failScan, importScan } from './commands';
export { draftFrom, type ScannedDraft } from './draft';
export { lockSelection, returnToTriage, setStatus } from './triage';

const onScan = { roles: TEAM, subject: scanScope };
const triageCall = { ...onScan };

export default {
  routes: [
    ...resourceRoutes(scanResource),
    post(
      scanCalls['POST /scans'],
      {
        roles: TEAM,
      },
      async ({ context, request }) => {
        const { files } = context.runtime;
        const incoming = await incomingFile(request, LIMITS.scanBytes);
        const { projectId } = parseInput(ScanFields, incoming.fields);
        await teamProjectScope.load(context, projectId);
        const { id } = await files.withScratch(async (folder) =>
          keepWithRow(files, await incoming.saveIn(folder), (file) =>
            context.transact((work) => addScan(work, projectId, incoming.name, file)),
          ),
        );
        return { scan: await scanResource.show(context, id) };
      },
    ),
    recordCommand(scanResource, scanCalls['POST /scans/:id/cancel'], { roles: TEAM }, cancelScan),
    recordCommand(
      scanResource,
      scanCalls['POST /scans/:id/columns'],
      {
        roles: TEAM,
      },
      matchColumns,
    ),

    listRoute(observationResource, { path: 'scans', scope: scanScope, link: seenIn }),
    read(
      scanCalls['GET /scans/:id/gone'],
      {
        ...onScan,
      },
      async ({ context, params, request }) => {
        const { count, records } = await observationResource.list(
          context,
          request.query,
          goneIn((await scanScope.load(context, params.id)).id),
        );
        return { count, observations: records };
      },
    ),
    read(
      scanCalls['GET /scans/:id/rules'],
      {
        ...onScan,
      },
      async ({ context, params, query }) => ruleGroups(context, await scanScope.load(context, params.id), query, query),
    ),
    read(
      scanCalls['GET /scans/:id/ports'],
      {
        ...onScan,
      },
      async ({ context, params }) => ({
        ports: await portChanges(context, await scanScope.load(context, params.id)),
      }),
    ),
    command(scanCalls['POST /scans/:id/dismiss'], { ...triageCall }, async ({ work, params, body }) => ({
      count: await dismiss(work, params.id, body),
    })),
    command(scanCalls['POST /scans/:id/undo'], { ...triageCall }, async ({ work, params, body }) => ({
      count: await undoTriage(work, params.id, body),
    })),

    read(
      scanCalls['GET /assets/:id/ports'],
      {
        roles: [...TEAM, ...CUSTOMER_ROLES],
        subject: assetScope,
      },
      async ({ context, params }) => ({
        ports: await openPortsOf(context, params.id),
      }),
    ),

    read(scanCalls['GET /scanner'], { roles: TEAM }, ({ context }) => ({
      available: canRunScans(context.runtime.config),
    })),
    recordCommand(
      scanResource,
      scanCalls['POST /projects/:id/scans'],
      { roles: ['engineer'], subject: projectScope },
      requestRun,
    ),
  ],
  jobs: [runScan, compareLaterScans],
  routines: [startDueScans],
} satisfies Module;
