import { libraryImages } from '@server/schema/desk';
import { imports } from '@server/schema/imports';
import { eq } from 'drizzle-orm';
import { fileForm } from '../../../support/client';
import { png, unique } from '../../../support/factories';
import type { TestPortal } from '../../../support/portal';
import { on, row } from '../table';

const ADMIN_ONLY = '200 403 403 403 403  403 403 403 403  403 403 401';
const ADMIN_ON_ONE = '200 404 404 404 404  404 404 404 404  404 404 401';
const TEAM = '200 200 403 200 403  403 403 403 403  403 403 401';
const TEAM_ON_ONE = '200 200 404 200 404  404 404 404 404  404 404 401';
const MANAGER_ON_ONE = '200 200 404 403 404  404 404 404 404  404 404 401';

const library = () => fileForm('library.csv', `Title,Severity\n${unique('Template')},High\n`);

const anImport =
  (status: 'ready' | 'done' = 'ready') =>
  async ({ as, database }: TestPortal) => {
    const { id } = (await (await as('admin')).must('/imports', library())).import;
    await database.db.update(imports).set({ status }).where(eq(imports.id, id));
    return { ids: [id] };
  };

const newChecklist = async ({ as }: TestPortal) =>
  (await (await as('manager')).must('/checklists', { name: unique('List'), steps: [{ title: 'A step' }] })).checklist
    .id;

const aChecklist = (body?: object) => async (portal: TestPortal) => ({ ids: [await newChecklist(portal)], body });

// Columns: admin manager sales engineer proofreader, vendor-admin vendor-member customer-admin customer-member, other vendor, other customer, signed out
export default [
  row('GET /importprogress', '200 200 200 200 200  200 200 200 200  200 200 401'),
  row('GET /imports', ADMIN_ONLY),
  row('POST /imports', ADMIN_ONLY, () => ({ body: library })),
  row('GET /imports/:id', ADMIN_ON_ONE, anImport()),
  row('POST /imports/:id/commit', ADMIN_ON_ONE, anImport()),
  row('POST /imports/:id/undo', ADMIN_ON_ONE, anImport('done')),
  row('DELETE /imports/:id', ADMIN_ON_ONE, anImport()),
  row('GET /findingtemplates/archive', '200 200 403 200 200  403 403 403 403  403 403 401'),
  row('GET /projects/:id/archive', '200 403 403 403 404  403 403 403 403  404 404 401', on('alder-web.project')),
  row('GET /libraryimages/:id/file', '200 200 404 200 200  404 404 404 404  404 404 401', async (portal) => {
    const stored = await portal.runtime.files.keepBytes(await png());
    const [image] = await portal.database.db
      .insert(libraryImages)
      .values({ ...stored, sha256: unique('image'), contentType: 'image/png', createdAt: portal.clock.now() })
      .returning();
    return { ids: [image!.id] };
  }),
  row('GET /checklists', TEAM),
  row('POST /checklists', '200 200 403 403 403  403 403 403 403  403 403 401', () => ({
    body: { name: unique('List') },
  })),
  row('GET /checklists/:id', TEAM_ON_ONE, aChecklist()),
  row('POST /checklists/:id', MANAGER_ON_ONE, aChecklist({ name: 'Renamed' }), {
    admin: ['name', 'credit', 'steps'],
    manager: ['name', 'credit', 'steps'],
  }),
  row('DELETE /checklists/:id', MANAGER_ON_ONE, aChecklist()),
  row('POST /assessments/:id/checklists', '200 200 403 200 403  403 403 403 404  404 404 401', async (portal) => ({
    ids: [portal.id('alder-external.round1')],
    body: { checklistId: await newChecklist(portal) },
  })),
];
