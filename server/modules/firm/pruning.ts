import { rm } from 'node:fs/promises';
import { DAY_MS, INVITATION_DAYS } from '@contract/constants';
import { removeOlderThan } from '../../platform/disk';
import type { Job, Routine } from '../../platform/jobs/job';
import { unsentMail, upgradeBackups } from '../../platform/leftovers';

const UPGRADE_BACKUP_DAYS = 30;

export const pruneDataFolder: Routine = {
  name: 'prune-data-folder',
  async run({ runtime: { config } }) {
    // No mailed link outlives an invitation.
    await removeOlderThan(INVITATION_DAYS * DAY_MS, await unsentMail(config));
    await removeOlderThan(UPGRADE_BACKUP_DAYS * DAY_MS, await upgradeBackups(config));
  },
};

/** A mail to anyone may quote the company, so none is spared. */
export const emptyOutboxOnPurge: Job = {
  name: 'empty-outbox',
  lane: 'mail',
  on: ['customer.purged', 'vendor.purged'],
  async run({ runtime: { config } }) {
    for (const path of await unsentMail(config)) await rm(path, { force: true });
  },
};
