import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { pdfText } from '../support/documents';
import { listen } from '../support/listen';
import { openPortal } from '../support/portal';
import { BUILT } from '../support/process';
import { nmapFile } from '../support/scans';

const portal = await openPortal();
portal.clock.advance(Date.now() - Date.parse(portal.clock.now()));
const engineer = await portal.as('engineer');
const url = await portal.app.listen({ port: 0, host: '127.0.0.1' });
const { password } = portal.account('engineer');
const { token } = await engineer.must('/users/me/tokens', { name: 'Laptop', access: 'full', days: 1, password });

/** A tester's folder, with an assessment of its own. */
async function laptop(findings: object[] = []) {
  const home = mkdtempSync(join(portal.dataDir, 'laptop-'));
  const { id, path, ...assessment } = await portal.make.assessment({ findings });
  async function run(args: string[], { input = '', cwd = home, env = {} } = {}) {
    const child = spawn(process.execPath, [resolve(BUILT[0]!), ...args], {
      cwd,
      env: { PATH: process.env.PATH, HOME: home, SALLYPORT_URL: url, SALLYPORT_TOKEN: token, ...env },
    });
    child.stdin.on('error', () => undefined).end(input);
    const ended = Promise.all([once(child, 'close'), text(child.stdout), text(child.stderr)]);
    while (!(await Promise.race([ended, new Promise((done) => setTimeout(done, 200))]))) await portal.runJobs();
    const [[code], stdout, stderr] = await ended;
    return { code, stdout, stderr };
  }
  const notes = async () => (await engineer.read(`${path}/notes?sort=title&direction=asc`)).notes;
  return { home, id, path, run, notes, findings: assessment.findings };
}

test('note passes its input on, keeps it as plain text, and the folder remembers the assessment', async () => {
  const { home, id, run, notes } = await laptop();
  const input = '\x1b[1;32m22/tcp\x1b[0m open\r\n10%\r100%\n```\n';
  const env = { SALLYPORT_URL: '' };
  const { code, stdout, stderr } = await run(['note', `${url}/app/assessments/${id}?tab=notes`, '--title', 'A'], {
    input,
    env,
  });
  const [note] = await notes();
  expect([code, stdout, stderr]).toEqual([0, input, `${url}/app/notes/${note.id}\n`]);
  expect(note.text).toBe('````\n22/tcp open\n100%\n```\n````');

  const cwd = join(home, 'below');
  mkdirSync(cwd);
  const long = Array.from({ length: 20_000 }, (_, line) => `line ${line}`).join('\n');
  const { noteIds } = JSON.parse((await run(['note', '--title', 'B', '--json'], { input: long, cwd, env })).stdout);
  const parts = (await notes()).slice(1);
  expect(parts.map((part: any) => part.id)).toEqual(noteIds);
  expect(parts.map((part: any) => part.text.slice(4, -4)).join('\n')).toBe(long);
});

test('a note whose reply is lost is kept, and arrives once', async () => {
  const { id, run, notes } = await laptop();
  let isCut = true;
  const proxy = await listen(async (request, response) => {
    const {
      host: _host,
      'content-length': _length,
      connection: _connection,
      ...headers
    } = request.headers as Record<string, string>;
    const reply = await fetch(url + request.url, { method: 'POST', headers, body: await text(request) });
    if (isCut) response.destroy();
    else response.writeHead(reply.status).end(await reply.text());
  });
  const env = { SALLYPORT_URL: proxy };
  expect(await run(['note', id], { input: 'words', env })).toMatchObject({
    code: 75,
    stdout: 'words',
    stderr: expect.stringContaining('It is kept in'),
  });
  isCut = false;
  expect(await run(['sync'], { env })).toMatchObject({ code: 0, stdout: expect.stringContaining('Sent: 1') });
  expect(await notes()).toHaveLength(1);
});

test('log runs the command as it is, without the token, and ends as that does', async () => {
  const { id, path, run } = await laptop();
  const { code, stdout, stderr } = await run([
    'log',
    id,
    '--target',
    '192.0.2.9',
    '--',
    'sh',
    '-c',
    'echo "-$SALLYPORT_TOKEN-"; exit 7',
    '--help',
  ]);
  expect([code, stdout]).toEqual([7, '--\n']);
  expect(stderr).toContain('Warning: Not in the authorized scope: 192.0.2.9.');
  expect((await engineer.read(`${path}/logentries`)).logEntries).toMatchObject([
    { command: `sh -c 'echo "-$SALLYPORT_TOKEN-"; exit 7' --help` },
  ]);
});

test('upload, scan and report, and what they say when they cannot', async () => {
  const { home, id, run } = await laptop([{ title: 'Printed' }]);
  writeFileSync(join(home, 'a.xml'), nmapFile({ '192.0.2.1': [22] }));
  writeFileSync(join(home, 'b.txt'), 'Dear customer');
  expect((await run(['upload', 'a.xml'])).code).toBe(2);
  expect((await run(['upload', id, 'a.xml'], { env: { SALLYPORT_TOKEN: 'sallyport_wrong' } })).code).toBe(3);
  expect(await run(['upload', id, 'a.xml'])).toMatchObject({ code: 0, stdout: expect.stringContaining('?tab=files') });
  const scanned = await run(['scan', 'b.txt', 'a.xml', '--json']);
  expect([scanned.code, JSON.parse(scanned.stdout).files]).toMatchObject([
    1,
    [{ error: expect.stringContaining('no scan') }, { summary: { observations: 1 } }],
  ]);
  expect((await run(['report', '--output', 'r.pdf'])).code).toBe(0);
  expect(await pdfText(readFileSync(join(home, 'r.pdf')))).toContain('Printed');
});

test('findings go out and back as files, and nobody’s words are overwritten', async () => {
  const evidence = '```\nGET /\r\n<!-- impact -->\n---\n```';
  const {
    home,
    id,
    run,
    findings: [finding],
  } = await laptop([{ description: 'Old', evidence }]);
  const [file, path] = [join(home, 'findings/F-001.md'), `/findings/${finding.id}`];
  const edit = (from: string, to: string) => writeFileSync(file, readFileSync(file, 'utf8').replace(from, to));
  await run(['findings', 'pull', id]);
  expect((await run(['findings', 'push'])).stdout).toContain('unchanged');

  edit('Old', 'Mine');
  await engineer.must(path, { impact: 'Theirs' });
  writeFileSync(join(home, 'findings/new.md'), '\ufeff---\r\ntitle: From a file\r\nseverity: low\r\n---\r\nWords\r\n');
  expect((await run(['findings', 'pull'])).stdout).toContain('F-001.md: kept');
  expect((await run(['findings', 'push'])).code).toBe(0);
  expect((await engineer.read(path)).finding).toMatchObject({ description: 'Mine', impact: 'Theirs', evidence });

  edit('Mine', 'Mine again');
  await engineer.must(path, { description: 'Theirs too' });
  expect((await run(['findings', 'push'])).code).toBe(4);
  expect(readFileSync(`${file}.portal`, 'utf8')).toContain('Theirs too');
  expect((await engineer.read(`/findings?assessmentId=${id}&sort=title&direction=desc`)).findings).toMatchObject([
    { title: 'From a file', description: 'Words' },
    { description: 'Theirs too' },
  ]);
});
