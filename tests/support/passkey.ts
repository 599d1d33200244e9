import { createHash, generateKeyPairSync, randomBytes, sign } from 'node:crypto';
import { isoCBOR } from '@simplewebauthn/server/helpers';

const sha256 = (bytes: string | Buffer) => createHash('sha256').update(bytes).digest();
const [PRESENT, VERIFIED, ATTESTED] = [1, 4, 64];

/** One passkey, as a browser and an authenticator answer for it. The browser tests use Chromium's own. */
export function softPasskey(site: string) {
  const { publicKey, privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  const id = randomBytes(16);
  const answer = (response: Record<string, Uint8Array>) => ({
    ...{
      id: id.toString('base64url'),
      rawId: id.toString('base64url'),
      type: 'public-key',
      clientExtensionResults: {},
    },
    response: Object.fromEntries(
      Object.entries(response).map(([name, bytes]) => [name, Buffer.from(bytes).toString('base64url')]),
    ),
  });
  // Its count stays 0, as that of a synced passkey does.
  const header = (rpId: string, flags: number) => Buffer.concat([sha256(rpId), Buffer.from([flags, 0, 0, 0, 0])]);
  return {
    make({ options: { challenge, rp } }: any) {
      const [x, y] = ['x', 'y'].map(
        (part) => new Uint8Array(Buffer.from(publicKey.export({ format: 'jwk' })[part] as string, 'base64url')),
      );
      const key = isoCBOR.encode(
        new Map<number, any>([
          [1, 2],
          [3, -7],
          [-1, 1],
          [-2, x],
          [-3, y],
        ]),
      );
      const authData = Buffer.concat([
        header(rp.id, PRESENT | VERIFIED | ATTESTED),
        Buffer.alloc(16),
        Buffer.from([0, 16]),
        id,
        key,
      ]);
      return answer({
        clientDataJSON: Buffer.from(JSON.stringify({ type: 'webauthn.create', challenge, origin: site })),
        attestationObject: isoCBOR.encode(
          new Map<string, any>([
            ['fmt', 'none'],
            ['attStmt', new Map()],
            ['authData', new Uint8Array(authData)],
          ]),
        ),
      });
    },
    show({ options: { challenge, rpId } }: any, { origin = site, isVerified = true } = {}) {
      const clientDataJSON = Buffer.from(JSON.stringify({ type: 'webauthn.get', challenge, origin }));
      const authenticatorData = header(rpId, isVerified ? PRESENT | VERIFIED : PRESENT);
      const signature = sign('sha256', Buffer.concat([authenticatorData, sha256(clientDataJSON)]), privateKey);
      return answer({ clientDataJSON, authenticatorData, signature });
    },
  };
}
