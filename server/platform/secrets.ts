import { createCipheriv, createDecipheriv, createHash, hkdfSync, randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Config } from './config';
import { writeDurably } from './disk';

export interface Secrets {
  encrypt(plain: string): string;
  decrypt(sealed: string): string;
  /** 32 bytes in hex, always the same for one purpose. */
  derive(purpose: string): string;
}

export const KEY_FILE = 'encryption.key';
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

export const randomToken = (): string => randomBytes(32).toString('base64url');
/** For random tokens only: a password needs a slow hash. */
export const hashToken = (token: string): string => createHash('sha256').update(token).digest('base64url');

async function keyInFolder(dataDir: string): Promise<string> {
  const path = join(dataDir, KEY_FILE);
  if (!existsSync(path)) await writeDurably(path, randomBytes(32).toString('base64'));
  return readFile(path, 'utf8');
}

export async function openSecrets(config: Config): Promise<Secrets> {
  return secretsUnder(config.encryptionKey ?? (await keyInFolder(config.dataDir)));
}

/** Whether this key is the one that sealed a text. */
export function opens(key: string, sealed: string): boolean {
  try {
    secretsUnder(key).decrypt(sealed);
    return true;
  } catch {
    return false;
  }
}

function secretsUnder(base64Key: string): Secrets {
  const key = Buffer.from(base64Key, 'base64');
  return {
    derive: (purpose) => Buffer.from(hkdfSync('sha256', key, '', purpose, 32)).toString('hex'),
    encrypt(plain) {
      const nonce = randomBytes(NONCE_BYTES);
      const cipher = createCipheriv('aes-256-gcm', key, nonce);
      const body = Buffer.concat([cipher.update(plain, 'utf8'), cipher.final()]);
      return Buffer.concat([nonce, body, cipher.getAuthTag()]).toString('base64');
    },
    decrypt(sealed) {
      const bytes = Buffer.from(sealed, 'base64');
      const cipher = createDecipheriv('aes-256-gcm', key, bytes.subarray(0, NONCE_BYTES), { authTagLength: TAG_BYTES });
      cipher.setAuthTag(bytes.subarray(-TAG_BYTES));
      return Buffer.concat([cipher.update(bytes.subarray(NONCE_BYTES, -TAG_BYTES)), cipher.final()]).toString('utf8');
    },
  };
}
