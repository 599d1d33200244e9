import { z } from 'zod';
import { DEFAULT_PAGE_SIZE } from '@contract/constants';
import { LIMITS } from '@contract/limits';
import { CUSTOMER_ROLES, TEAM } from '@contract/roles';
import { Id } from '@contract/schemas/common';
import {
  ColumnMapping,
  ObservationFilter,
  OpenPort,
  PortChange,
  RuleGroup,
  RunRequest,
  Selection,
} from '@contract/schemas/scans';
import { storable } from '@contract/text';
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
import { openPortsOf } from './ports';
import { observationResource, scanResource } from './resources';
import { canRunScans, requestRun, runScan, startDueScans } from './running/run';
import { dismiss, goneIn, portChanges, ruleGroups, seenIn, undoTriage } from './triage';

export { addScan, failScan, importScan } from './commands';
export { draftFrom } from './draft';
export { lockSelection, returnToTriage, setStatus } from './triage';

const ScanFields = z.object({ projectId: z.string('Send projectId before the file.').pipe(Id) });

const repeated = <Item extends z.ZodType>(item: Item) =>
  z.preprocess((value) => [value].flat(), z.array(item)).optional();
const { q, severity, change, status } = ObservationFilter.shape;
const RuleQuery = z.object({
  offset: z.coerce.number().int().min(0).max(1e9).default(0),
  limit: z.coerce.number().int().min(1).max(LIMITS.listRows).default(DEFAULT_PAGE_SIZE),
  q: q.unwrap().overwrite(storable).optional(),
  severity: repeated(severity.unwrap().element),
  change: repeated(change.unwrap().element),
  status: repeated(status.unwrap().element),
  inScope: repeated(z.stringbool()),
});

const onScan = { roles: TEAM, subject: scanScope };
const triageCall = { ...onScan, body: Selection, reply: { count: z.int() } };

export const scansModule: Module = {
  routes: [
    ...resourceRoutes(scanResource),
    post(
      '/scans',
      {
        summary: "Import a scanner's file",
        roles: TEAM,
        checkedByHandler: { multipart: true, body: ScanFields.extend({ file: z.file() }) },
        reply: { scan: scanResource.schema },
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
    recordCommand(scanResource, '/scans/:id/cancel', { summary: 'Stop an import or a run', roles: TEAM }, cancelScan),
    recordCommand(
      scanResource,
      '/scans/:id/columns',
      {
        summary: 'Read a CSV file again, with its columns matched',
        roles: TEAM,
        body: z.object({ mapping: ColumnMapping }),
      },
      matchColumns,
    ),

    listRoute(observationResource, { path: 'scans', scope: scanScope, link: seenIn }),
    read(
      '/scans/:id/gone',
      {
        ...onScan,
        summary: 'The observations that a scan looked for and no longer found',
        reply: { count: z.int(), observations: z.array(observationResource.schema) },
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
      '/scans/:id/rules',
      {
        ...onScan,
        summary: "A scan's observations, grouped by rule",
        query: RuleQuery,
        reply: { count: z.int(), rules: z.array(RuleGroup) },
      },
      async ({ context, params, query }) => ruleGroups(context, await scanScope.load(context, params.id), query, query),
    ),
    read(
      '/scans/:id/ports',
      {
        ...onScan,
        summary: 'The ports that have opened or closed since earlier scans',
        reply: { ports: z.array(PortChange) },
      },
      async ({ context, params }) => ({
        ports: await portChanges(context, await scanScope.load(context, params.id)),
      }),
    ),
    command(
      '/scans/:id/dismiss',
      { ...triageCall, summary: 'Dismiss observations, in later scans too' },
      async ({ work, params, body }) => ({ count: await dismiss(work, params.id, body) }),
    ),
    command(
      '/scans/:id/undo',
      { ...triageCall, summary: 'Put observations back to be triaged' },
      async ({ work, params, body }) => ({ count: await undoTriage(work, params.id, body) }),
    ),

    read(
      '/assets/:id/ports',
      {
        summary: "An asset's open ports",
        roles: [...TEAM, ...CUSTOMER_ROLES],
        subject: assetScope,
        reply: { ports: z.array(OpenPort) },
      },
      async ({ context, params }) => ({
        ports: await openPortsOf(context, params.id),
      }),
    ),

    read(
      '/scanner',
      { summary: 'Whether this portal can run scans', roles: TEAM, reply: { available: z.boolean() } },
      ({ context }) => ({ available: canRunScans(context.runtime.config) }),
    ),
    recordCommand(
      scanResource,
      '/projects/:id/scans',
      { summary: 'Run or schedule a service scan', roles: ['engineer'], subject: projectScope, body: RunRequest },
      requestRun,
    ),
  ],
  jobs: [runScan],
  routines: [startDueScans],
};
