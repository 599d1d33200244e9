import { join } from 'node:path';
import type { Config } from './config';
import { pathsIn } from './disk';

// Copies of customers' data that the portal itself leaves in the data folder.

export const outboxOf = ({ dataDir }: Config): string => join(dataDir, 'outbox');
/** What was written for want of a mail server. */
export const unsentMail = (config: Config): Promise<string[]> => pathsIn(outboxOf(config), /\.eml$/);

export const upgradeBackupPath = ({ dataDir }: Config, format: number): string =>
  join(dataDir, 'backups', `format-${format}-${Date.now()}.backup`);
/** Of one data format, or of all. */
export const upgradeBackups = ({ dataDir }: Config, format?: number): Promise<string[]> =>
  pathsIn(join(dataDir, 'backups'), new RegExp(`^format-${format ?? '\\d+'}-\\d+\\.backup$`));
