import type { Config } from '../config';
import { diskStorage } from './disk';
import type { Storage } from './storage';

export async function openStorage({ bucket, dataDir, proxy }: Config): Promise<Storage> {
  return bucket ? (await import('./s3')).s3Storage(bucket, proxy) : diskStorage(dataDir);
}
