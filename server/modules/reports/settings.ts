import { reportCalls } from '@contract/calls/reports';
import { t } from '@contract/i18n';
import { DesignLook, DesignLookChanges } from '@contract/schemas/report-designs';
import { TypeLookChanges } from '@contract/schemas/report-types';
import type { ReportSettings } from '@contract/schemas/reports';
import { loadType } from '../../access/report-types';
import type { Context } from '../../platform/context';
import { lockName } from '../../platform/database/sql';
import { ApiError } from '../../platform/errors';
import { command, post, read, removal, type Route } from '../../platform/http/route';
import type { DesignRow } from '../../schema/report-types';
import { receiveFile, sendDesignFile, setFile } from './definitions/design-files';
import { changeDesign } from './definitions/designs';
import { changeType } from './definitions/types';
import { loadDesign } from './look';

// The default report type and its design, as one set of settings.

const roles = ['admin'] as const;

const usualDesign = async ({ db }: Context): Promise<DesignRow> => loadDesign(db, (await loadType(db)).designId);

async function showSettings(context: Context): Promise<{ settings: ReportSettings }> {
  const [type, design] = [await loadType(context.db), await usualDesign(context)];
  const { templateName: name, templateUploadedAt: uploadedAt } = design;
  const template = name && uploadedAt ? { name, uploadedAt } : null;
  return {
    settings: { ...type.look, ...DesignLook.parse(design.look), template, version: type.version + design.version - 1 },
  };
}

export const settingsRoutes: Route[] = [
  read(reportCalls['GET /settings/reports'], { roles }, ({ context }) => showSettings(context)),
  command(reportCalls['POST /settings/reports'], { roles }, async ({ work, body: { version, ...changes } }) => {
    await lockName(work.db, 'report-types');
    const current = await showSettings(work);
    if (version !== undefined && version !== current.settings.version)
      throw new ApiError(409, 'stale-version', t('Someone changed these settings while you had them open.'), current);
    const { id, designId } = await loadType(work.db);
    await changeType(work, id, { look: TypeLookChanges.strip().parse(changes) });
    await changeDesign(work, designId, { look: DesignLookChanges.strip().parse(changes) });
    return showSettings(work);
  }),
  read(reportCalls['GET /settings/reports/template'], { roles }, async ({ context, response }) =>
    sendDesignFile(context, response, await usualDesign(context), 'template'),
  ),
  post(reportCalls['POST /settings/reports/template'], { roles }, async ({ context, request }) => {
    await receiveFile(context, request, (await usualDesign(context)).id, 'template');
    return showSettings(context);
  }),
  removal(reportCalls['DELETE /settings/reports/template'], { roles }, async ({ work }) => {
    await setFile(work, (await usualDesign(work)).id, 'template');
    return showSettings(work);
  }),
];
