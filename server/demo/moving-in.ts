import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { rate } from '../modules/findings';
import { createPlan, importResource } from '../modules/imports';
import { CUSTOMERS } from './cast';
import { FINDINGS, type SampleFinding } from './findings';
import type { World } from './world';

const HOST = 'fleet.kestrel.example';
const [STARTS, ENDS, FIXED] = [-470, -466, -440];
const FOUND: SampleFinding[] = [FINDINGS.sessionAfterLogout, FINDINGS.verboseErrors, FINDINGS.securityHeaders];

/** A report from the firm's former tool, read and confirmed. The import's own job stores it. */
export async function moveInPastReport(world: World): Promise<void> {
  const work = world.as('admin', -2);
  const { files } = work.runtime;
  const findings = FOUND.map((found) => {
    const { title, cvssVector, category, cwe, description, impact, evidence, remediation } = found;
    return {
      ...{
        title,
        cvssVector,
        category,
        description,
        impact,
        remediation,
        cwes: cwe ? [cwe] : [],
        places: [`https://${HOST}`],
      },
      ...{ evidence: evidence.replaceAll('HOST', HOST), severity: rate(found).severity },
      ...{ status: 'fixed' as const, fixedOn: world.date(FIXED) },
    };
  });
  const name = 'Fleet dashboard';
  const executiveSummary = `We tested ${HOST} for five days and found nothing that gives an outsider access.`;
  const read = await files.withScratch(async (folder) => {
    const plan = createPlan(join(folder, 'lines'));
    await plan.project({
      ...{ name, customerName: CUSTOMERS.kestrel.name },
      assessments: [{ name, startsOn: world.date(STARTS), endsOn: world.date(ENDS), executiveSummary, findings }],
    });
    plan.close();
    const { storageKey } = await files.keepBytes(await readFile(join(folder, 'lines')));
    return { ...plan.finish(), storageKey };
  });
  await importResource.insert(
    work,
    { ...read, name: 'fleet-dashboard.tar.gz', format: 'sysreptor-project', createdById: work.actor.userId },
    'committed',
  );
}
