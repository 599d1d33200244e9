import { z } from 'zod';
import { LIMITS } from '@contract/limits';
import { TEAM } from '@contract/roles';
import { Id } from '@contract/schemas/common';
import { teamProjectScope } from '../../access/projects';
import { scanScope } from '../../access/scans';
import { keepWithRow } from '../../platform/files';
import { post } from '../../platform/http/route';
import { incomingFile } from '../../platform/http/transfer';
import type { Module } from '../../platform/module';
import { listRoute, resourceRoutes } from '../../platform/resource/routes';
import { parseInput } from '../../platform/validation';
import { observations } from '../../schema/scans';
import { addScan, importScan } from './import';
import { observationResource, scanResource } from './resources';

export { draftFrom, markPromoted } from './promotion';
export { addScan };

const ScanFields = z.object({ projectId: z.string('Send projectId before the file.').pipe(Id) });

export const scansModule: Module = {
  routes: [
    ...resourceRoutes(scanResource),
    listRoute(observationResource, { path: 'scans', scope: scanScope, link: observations.scanId }),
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
  ],
  jobs: [importScan],
};
