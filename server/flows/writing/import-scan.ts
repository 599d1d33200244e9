import { parseTarget } from '@contract/addresses';
import { t } from '@contract/i18n';
import { ensureAssets } from '../../modules/assets';
import { failScan, importScan } from '../../modules/scans';
import type { Module } from '../../platform/module';

/** Imports a scan, and adds the hosts that it covered to the customer's inventory. */
export const importScanFlow: Module = {
  jobs: [
    {
      name: 'import-scan',
      lane: 'import',
      on: ['scan.queued', 'scan.ran'],
      run: (context, { id }) =>
        importScan(context, id, (work, scan, hosts) =>
          ensureAssets(
            work,
            scan.customerId,
            hosts.flatMap((host) => parseTarget(host) ?? []),
          ),
        ),
      giveUp: (context, { id }, reason) =>
        failScan(context, id, { error: t('The import broke off: {reason}', { reason }) }),
    },
  ],
};
