import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { selfSign, startProgram } from '../services';

const HOME = '/usr/share/simplesamlphp';
export const hasSimpleSaml = existsSync(HOME);
const php = (name: string, value: object) => `<?php $${name} = json_decode('${JSON.stringify(value)}', true);`;

/** Debian's SimpleSAMLphp on loopback. Robin and Sam sign in with their names as passwords. */
export async function samlProvider(portal: { entityId: string; replyUrl: string }) {
  const { port, folder, close } = await startProgram('php', (folder, port) => {
    for (const name of ['first', 'second']) {
      mkdirSync(join(folder, name));
      selfSign(join(folder, name));
    }
    const config = {
      ...{ baseurlpath: `http://127.0.0.1:${port}/`, certdir: folder, tempdir: folder, metadatadir: folder },
      ...{
        secretsalt: 'salt',
        'auth.adminpassword': 'admin',
        'logging.handler': 'stderr',
        'admin.checkforupdates': false,
      },
      ...{ 'enable.saml20-idp': true, 'module.enable': { exampleauth: true, core: true, saml: true } },
      ...{
        'session.phpsession.savepath': folder,
        'session.cookie.secure': false,
        'metadata.sources': [{ type: 'flatfile' }],
      },
    };
    const people = { 0: 'exampleauth:UserPass', 'robin:robin': { uid: ['robin'] }, 'sam:sam': { uid: ['sam'] } };
    writeFileSync(join(folder, 'config.php'), php('config', config));
    writeFileSync(join(folder, 'authsources.php'), php('config', { people }));
    writeFileSync(join(folder, 'first.php'), `<?php putenv('SIMPLESAMLPHP_CONFIG_DIR=${folder}');`);
    const settings = [`auto_prepend_file=${folder}/first.php`, 'opcache.enable=0', 'error_reporting=1'];
    return [...settings.flatMap((each) => ['-d', each]), '-S', `127.0.0.1:${port}`, '-t', `${HOME}/www`];
  });
  const url = `http://127.0.0.1:${port}`;

  /** `asPortal` changes how it treats the portal, and `provider` how it describes itself. */
  function configure({ key = 'first', provider = {}, asPortal = {} } = {}) {
    const hosted = {
      host: '__DEFAULT__',
      auth: 'people',
      privatekey: `${key}/privkey.pem`,
      certificate: `${key}/fullchain.pem`,
    };
    const remote = {
      AssertionConsumerService: portal.replyUrl,
      NameIDFormat: 'urn:oasis:names:tc:SAML:2.0:nameid-format:persistent',
      'simplesaml.nameidattribute': 'uid',
    };
    writeFileSync(
      join(folder, 'saml20-idp-hosted.php'),
      php('metadata', { 'urn:provider': { ...hosted, ...provider } }),
    );
    writeFileSync(
      join(folder, 'saml20-sp-remote.php'),
      php('metadata', { [portal.entityId]: { ...remote, ...asPortal }, 'urn:other': remote }),
    );
  }
  configure();

  return {
    ...{ configure, close },
    metadata: async () => await (await fetch(`${url}/saml2/idp/metadata.php`)).text(),
    /** Signs in as a browser would, and returns the XML that the provider would post. */
    async visit(address: string, name: string) {
      const cookies = new Map<string, string>();
      async function open(at: string, body?: URLSearchParams): Promise<{ at: string; page: string }> {
        const headers = { cookie: [...cookies.values()].join('; ') };
        const reply = await fetch(at, { method: body ? 'POST' : 'GET', body, headers, redirect: 'manual' });
        for (const cookie of reply.headers.getSetCookie()) cookies.set(cookie.split('=')[0]!, cookie.split(';')[0]!);
        const next = reply.headers.get('location');
        return next ? open(next) : { at, page: await reply.text() };
      }
      const { page } = await open((await open(address)).at, new URLSearchParams({ username: name, password: name }));
      const answer = /name="SAMLResponse" value="([^"]+)"/.exec(page)?.[1];
      if (!answer) throw new Error(`The provider gave no answer: ${page.replace(/<[^>]*>|\s+/g, ' ').slice(0, 3000)}`);
      return Buffer.from(answer, 'base64').toString();
    },
  };
}
