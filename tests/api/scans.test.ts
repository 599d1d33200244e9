import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { createServer as createSilentServer } from 'node:net';
import { eq } from 'drizzle-orm';
import { describe, expect, onTestFinished, test } from 'vitest';
import { HOUR_MS } from '@contract/constants';
import { loadBlockData } from '@server/modules/reports/block-data';
import { systemContext } from '@server/platform/context';
import { assessments } from '@server/schema/assessments';
import { observationDetails, observations } from '@server/schema/scans';
import { fileForm } from '../support/client';
import { openPortal } from '../support/portal';
import { findProgram } from '../support/programs';
import { nessusFile, nmapFile, ONE_RESULT } from '../support/scans';

const { as, make, database, runJobs, runRoutines, runtime, clock } = await openPortal();
const engineer = await as('engineer');
const manager = await as('manager');
const listed = async (scanId: string, query = '') =>
  (await engineer.read(`/scans/${scanId}/observations?limit=1000&${query}`)).observations;
const addressesOf = async (customerId: string) =>
  (await manager.read(`/assets?customerId=${customerId}&limit=1000`)).assets.map(({ address }: any) => address).sort();
const where = ({ host, place }: any) => `${host} ${place}`;

describe('importing', () => {
  test('each format is stored with its texts', async () => {
    const { projectId } = await make.assessment();
    for (const [format, text] of Object.entries(ONE_RESULT)) {
      const scan = await make.scan(projectId, text.replace('Banner', 'Ban\0ner'));
      expect(scan, format).toMatchObject({ status: 'done', format, summary: { observations: 1 } });
      expect(JSON.stringify(await listed(scan.id)), format).toContain('Ban␀ner');
    }
  });

  test('a file imported twice adds no asset and no observation, and another customer shares nothing of it', async () => {
    const [own, other] = [await make.assessment(), await make.assessment()];
    const file = nessusFile({ 'APP.example.com.': [1, 2], '192.0.2.1': [1] });
    const [first, second, foreign] = [
      await make.scan(own.projectId, file),
      await make.scan(own.projectId, file),
      await make.scan(other.projectId, file),
    ];
    const idsIn = async ({ id }: any) => (await listed(id)).map((observation: any) => observation.id).sort();
    expect([first.changes, second.changes, foreign.changes.new]).toEqual([
      { new: 3, still: 0, gone: 0 },
      { new: 0, still: 3, gone: 0 },
      3,
    ]);
    expect(await idsIn(second)).toEqual(await idsIn(first));
    expect(new Set([...(await idsIn(first)), ...(await idsIn(foreign))]).size).toBe(6);
    for (const { customerId } of [own, other])
      expect(await addressesOf(customerId)).toEqual(['192.0.2.1', 'app.example.com']);
  });

  test('a file that is cut off fails with the reason, and changes no asset or observation', async () => {
    const { projectId, customerId } = await make.assessment();
    const before = await database.db.$count(observations);
    const scan = await make.scan(projectId, nessusFile({ '192.0.2.1': [1], '192.0.2.2': [1] }).slice(0, -40));
    expect(scan).toMatchObject({ status: 'failed', error: expect.stringContaining('cut off') });
    expect([await listed(scan.id), await database.db.$count(observations), await addressesOf(customerId)]).toEqual([
      [],
      before,
      ['app.example.com'],
    ]);
  });

  test('a long file with a fault at its end leaves nothing of what was stored meanwhile', async () => {
    const { projectId } = await make.assessment();
    const stored = () => Promise.all([observations, observationDetails].map((table) => database.db.$count(table)));
    const before = await stored();
    const file = nessusFile({ '192.0.2.1': Array.from({ length: 10_000 }, (_, plugin) => plugin) });
    expect(await make.scan(projectId, file.slice(0, -40))).toMatchObject({ status: 'failed' });
    expect(await stored()).toEqual(before);
  });

  test('a result that is repeated far later is one observation, with the worse severity and both outputs', async () => {
    const plugins = Array.from({ length: 600 }, (_, plugin) => plugin);
    const again =
      '<ReportItem pluginID="0" pluginName="Rule 0" severity="4" port="443" protocol="tcp"><plugin_output>Später</plugin_output></ReportItem>';
    const file = nessusFile({ '192.0.2.1': plugins }).replace('</ReportHost>', `${again}</ReportHost>`);
    const scan = await make.scan((await make.assessment()).projectId, file);
    expect(scan.changes).toEqual({ new: 600, still: 0, gone: 0 });
    expect(await listed(scan.id, 'ruleId=0')).toMatchObject([
      { severity: 'critical', evidence: expect.stringMatching(/^Banner[^]+Später$/) },
    ]);
    expect(await listed(scan.id, 'ruleId=1')).toMatchObject([{ severity: 'high', description: 'Use _x_ <b>' }]);
  });

  test('batches stay hidden, and a cancelled import leaves none behind', async () => {
    const { projectId, customerId } = await make.assessment();
    const before = await database.db.$count(observations);
    const { scan } = await engineer.must(
      '/scans',
      fileForm('big.xml', nessusFile({ '192.0.2.1': Array.from({ length: 10_000 }, (_, plugin) => plugin) }), {
        projectId,
      }),
    );
    const importing = runJobs();
    await expect.poll(() => database.db.$count(observations), { timeout: 40_000, interval: 5 }).toBeGreaterThan(before);
    expect(await listed(scan.id)).toEqual([]);
    await engineer.must(`/scans/${scan.id}/cancel`);
    await importing;
    expect([await database.db.$count(observations), await addressesOf(customerId)]).toEqual([
      before,
      ['app.example.com'],
    ]);
  });

  test("another tool's CSV file imports once its columns are matched", async () => {
    const scan = await make.scan((await make.assessment()).projectId, 'Issue,Where\nWeak cipher,a.example\n');
    expect(scan).toMatchObject({ status: 'failed', can: ['matchColumns'] });
    await engineer.must(`/scans/${scan.id}/columns`, { mapping: { title: 0, host: 1 } });
    await runJobs();
    expect(await listed(scan.id)).toMatchObject([{ title: 'Weak cipher', host: 'a.example' }]);
  });
});

describe('triage', () => {
  test('promoting one rule on 200 hosts makes one finding with 200 locations, and a repeat adds nothing', async () => {
    const { id: assessmentId, projectId } = await make.assessment();
    await manager.must(`/projects/${projectId}/scope`, { targets: '192.0.2.0/25' });
    const scan = await make.scan(
      projectId,
      nessusFile(
        Object.fromEntries(Array.from({ length: 200 }, (_, host) => [`192.0.2.${host}`, host ? [1] : [1, 2]])),
      ),
    );
    expect((await engineer.read(`/scans/${scan.id}/rules`)).rules).toMatchObject([
      { id: '1', observations: 200, hostCount: 200, outOfScope: 72 },
      { id: '2', hosts: ['192.0.2.0'], outOfScope: 0 },
    ]);
    const outside = await listed(scan.id, 'inScope=false');
    expect(outside.map(({ description, evidence }: any) => `${description} ${evidence}`)).toEqual(
      Array(72).fill('Use _x_ <b> Banner'),
    );
    const promote = () => engineer.must(`/scans/${scan.id}/promote`, { assessmentId, ruleIds: ['1'] });
    await promote();
    const { findings } = await promote();
    expect(findings).toMatchObject([{ title: 'Rule 1', severity: 'high', description: 'Use \\_x\\_ \\<b>' }]);
    expect(findings[0].locations).toHaveLength(200);
  });

  test("observations cannot be promoted into another project's assessment, or from another scan", async () => {
    const [own, other] = [await make.assessment(), await make.assessment()];
    const [scan, foreign] = [
      await make.scan(own.projectId, ONE_RESULT.sarif),
      await make.scan(other.projectId, ONE_RESULT.sarif),
    ];
    const promote = async (assessmentId: string, from: any) =>
      (
        await engineer.post(`/scans/${scan.id}/promote`, {
          assessmentId,
          observationIds: [(await listed(from.id))[0].id],
        })
      ).status;
    expect([await promote(other.id, scan), await promote(own.id, foreign), await promote(own.id, scan)]).toEqual([
      404, 404, 200,
    ]);
  });

  test('a later scan keeps the verdicts, and what is gone from a covered host closes no finding', async () => {
    const { id: assessmentId, projectId } = await make.assessment();
    const first = await make.scan(projectId, nessusFile({ 'a.example': [1, 2, 3], 'skipped.example': [1] }));
    const [finding] = (await engineer.must(`/scans/${first.id}/promote`, { assessmentId, ruleIds: ['1'] })).findings;
    await engineer.must(`/scans/${first.id}/dismiss`, { ruleIds: ['2', '3'] });
    await engineer.must(`/scans/${first.id}/undo`, { ruleIds: ['3'] });
    const second = await make.scan(projectId, nessusFile({ 'a.example': [2, 3, 4] }));
    expect((await listed(second.id, 'sort=title')).map(({ change, status }: any) => `${change} ${status}`)).toEqual([
      'still dismissed',
      'still new',
      'new new',
    ]);
    expect((await engineer.read(`/scans/${second.id}/gone`)).observations).toMatchObject([
      { host: 'a.example', ruleId: '1', findingId: finding.id },
    ]);
    expect((await engineer.read(`/findings/${finding.id}`)).finding.status).toBe('open');
    expect((await make.scan(projectId, nessusFile({ 'a.example': [1, 2, 3, 4] }))).changes).toEqual({
      new: 1,
      still: 3,
      gone: 0,
    });
  });

  test('a port has closed only if the later scan tried it', async () => {
    const { projectId } = await make.assessment();
    await make.scan(projectId, nmapFile({ '192.0.2.1': [22, 80, 8443] }));
    const later = await make.scan(projectId, nmapFile({ '192.0.2.1': [80, 443], '192.0.2.2': [80] }, '1-1024'));
    expect((await engineer.read(`/scans/${later.id}/gone`)).observations.map(where)).toEqual(['192.0.2.1 22/tcp']);
    expect(
      (await engineer.read(`/scans/${later.id}/ports`)).ports.map(({ port, change }: any) => `${port} ${change}`),
    ).toEqual(['22 closed', '443 opened']);
  });
});

describe('the order of scans', () => {
  const on = (day: string, file: string) => file.replace('<nmaprun>', `<nmaprun start="${Date.parse(day) / 1000}">`);
  const HOST = 'app.example.com';
  const MONTHS = [
    on('2024-01-10', nmapFile({ [HOST]: [21, 22, 25, 8443] })),
    on('2024-02-10', nmapFile({ [HOST]: [22, 80] }, '1-1024')),
    on('2024-03-10', nmapFile({ [HOST]: [25, 80, 443] }, '1-1024')),
  ];

  test.each([
    [0, 1, 2],
    [2, 1, 0],
    [0, 2, 1],
    [2, 0, 1],
  ])('is that of their dates, when they are imported as %i, %i, %i', async (...order) => {
    const { projectId, assets } = await make.assessment();
    const ids: string[] = [];
    for (const month of order) ids[month] = (await make.scan(projectId, MONTHS[month]!)).id;
    const told = [];
    for (const id of ids) {
      const { scan } = await engineer.read(`/scans/${id}`);
      const { ports } = await engineer.read(`/scans/${id}/ports`);
      told.push([scan.changes, ports.map(({ port, change }: any) => `${port} ${change}`)]);
    }
    expect(told).toEqual([
      [{ new: 4, still: 0, gone: 0 }, []],
      [{ new: 1, still: 1, gone: 2 }, ['21 closed', '25 closed', '80 opened']],
      [{ new: 2, still: 1, gone: 1 }, ['22 closed', '25 opened', '443 opened']],
    ]);
    const { ports } = await engineer.read(`/assets/${assets[0].id}/ports`);
    expect(ports.map(({ port, seenAt }: any) => `${port} ${seenAt.slice(0, 7)}`)).toEqual([
      '25 2024-03',
      '80 2024-03',
      '443 2024-03',
      '8443 2024-01',
    ]);
  });

  test('a report prints the ports of the newest scan, not of the last import', async () => {
    const { projectId, id } = await make.assessment();
    for (const month of [2, 0]) await make.scan(projectId, MONTHS[month]!);
    const [assessment] = await database.db.select().from(assessments).where(eq(assessments.id, id));
    const { ports } = await loadBlockData(await systemContext(runtime), assessment!, ['hostsAndPorts']);
    expect(ports!.map(({ port }) => port)).toEqual([25, 80, 443, 8443]);
  });

  test('an older file takes the verdicts, and closes nothing on a host that the newer scan gave up on', async () => {
    const { projectId } = await make.assessment();
    const newer = await make.scan(projectId, MONTHS[2]!.replace('<host>', '<host timedout="true">'));
    await engineer.must(`/scans/${newer.id}/dismiss`, { ruleIds: ['open-port'] });
    const older = await make.scan(projectId, MONTHS[1]!);
    expect((await listed(older.id)).map(({ place, status }: any) => `${place} ${status}`).sort()).toEqual([
      '22/tcp new',
      '80/tcp dismissed',
    ]);
    expect((await engineer.read(`/scans/${newer.id}`)).scan.changes).toEqual({ new: 2, still: 1, gone: 0 });
  });
});

describe('assets', () => {
  test('spellings of one address are one asset', async () => {
    const { id } = await make.customer();
    await manager.must(`/customers/${id}/assets/paste`, {
      targets: 'Bücher.example. xn--bcher-kva.example HTTPS://a.example:443/ https://a.example 2001:DB8:0::1',
    });
    expect((await manager.post(`/customers/${id}/assets`, { address: '[2001:db8::1]' })).body.fields.address).toContain(
      'already in the inventory',
    );
    expect(await addressesOf(id)).toEqual(['2001:db8::1', 'https://a.example', 'xn--bcher-kva.example']);
  });

  test('a spreadsheet adds and updates assets, names its bad rows, and adds nothing the second time', async () => {
    const { id } = await make.customer();
    const sheet =
      'Hostname;Type;Criticality;Tags\nA.example;;HIGH;"pci, web"\ncom.example.app;Mobile app;;\nnot a host;;;\n';
    const send = async () =>
      (
        await manager.must(`/customers/${id}/assets/import`, fileForm('assets.csv', sheet, { commit: 'true' }))
      ).import.rows.map(({ outcome }: any) => outcome);
    expect([await send(), await send()]).toEqual([
      ['created', 'created', 'failed'],
      ['skipped', 'skipped', 'failed'],
    ]);
    expect((await manager.read(`/assets?customerId=${id}&tags=pci`)).assets).toMatchObject([
      { address: 'a.example', criticality: 'high', tags: ['pci', 'web'] },
    ]);
  });

  test('a merge moves findings and tags, and the next scan does not bring the duplicate back', async () => {
    const { id: assessmentId, projectId, customerId, assets } = await make.assessment();
    const file = nessusFile({ '192.0.2.1': [1], 'app.example.com': [1] });
    const [finding] = (
      await engineer.must(`/scans/${(await make.scan(projectId, file)).id}/promote`, { assessmentId, ruleIds: ['1'] })
    ).findings;
    const [duplicate] = (await engineer.read(`/assets?customerId=${customerId}&q=192`)).assets;
    await engineer.must('/assets/tags', { ids: [duplicate.id], add: ['Legacy'] });
    expect((await manager.must(`/assets/${assets[0].id}/merge`, { assetIds: [duplicate.id] })).asset).toMatchObject({
      aliases: ['192.0.2.1'],
      tags: ['legacy'],
      openFindings: 1,
    });
    expect((await engineer.read(`/findings/${finding.id}`)).finding.locations).toMatchObject([
      { assetId: assets[0].id },
    ]);
    await make.scan(projectId, file);
    expect(await addressesOf(customerId)).toEqual(['app.example.com']);
    expect(
      (await manager.post(`/assets/${assets[0].id}/merge`, { assetIds: [(await make.assessment()).assets[0].id] }))
        .status,
    ).toBe(400);
  });

  test("a customer sees an asset's ports, findings and test date only once the report is delivered", async () => {
    const { id: assessmentId, path, projectId, signer, assets, endsOn } = await make.assessment();
    await make.scan(projectId, nmapFile({ 'app.example.com': [22, 443] }));
    await make.scan(projectId, nmapFile({ 'app.example.com': [443] }));
    await make.finding(assessmentId, { locations: [{ assetId: assets[0].id }] });
    async function seenBy(who: string) {
      const client = await as(who);
      const { asset } = await client.read(`/assets/${assets[0].id}`);
      return [
        (await client.read(`/assets/${asset.id}/ports`)).ports.map(({ port }: any) => port),
        asset.openFindings,
        asset.lastTestedOn,
      ];
    }
    expect([await seenBy('engineer'), await seenBy(signer.id)]).toEqual([
      [[443], 1, null],
      [[], 0, null],
    ]);
    await engineer.must(`${path}/submit`);
    await (await as('proofreader')).must(`${path}/review`, { approve: true });
    expect(await seenBy(signer.id)).toEqual([[443], 1, endsOn]);
    expect((await engineer.read(`/scans?assetId=${assets[0].id}`)).count).toBe(2);
  });
});

describe.skipIf(!findProgram('nmap') || process.platform !== 'linux')('running nmap (needs nmap, on Linux)', () => {
  /** A loopback address of its own, so that the scan meets nothing but this test's listener. */
  async function signedListener(server: ReturnType<typeof createSilentServer>) {
    const address = `127.${randomInt(1, 255)}.${randomInt(1, 255)}.${randomInt(1, 255)}`;
    await once(server.listen(8080, address), 'listening');
    onTestFinished(() => void server.close());
    const { path, projectId, signer } = await make.assessment();
    const { assets } = await (await as('manager')).must(`/projects/${projectId}/scope`, { targets: address });
    await (await as(signer.id)).must(`${path}/authorize`, { name: 'Signer' });
    runtime.config.scanRanges = [`${address}/32`];
    return {
      address,
      path,
      signer,
      run: async (more = {}) =>
        (
          await (
            await as('engineer')
          ).must(`/projects/${projectId}/scans`, { assetIds: [assets[0].id], profile: 'web', ...more })
        ).scan,
    };
  }
  const reread = async ({ id }: any) => (await (await as('engineer')).read(`/scans/${id}`)).scan;

  test("a customer's hold stops a scan that is running", async () => {
    const silent = createSilentServer((socket) => socket.on('error', () => undefined).resume());
    const { run, path, signer } = await signedListener(silent);
    const scan = await run();
    const running = runJobs();
    await once(silent, 'connection');
    await (await as(signer.id)).must(`${path}/hold`, { reason: 'Stop now' });
    await running;
    expect(await reread(scan)).toMatchObject({ status: 'failed', error: expect.stringContaining('on hold') });
  });

  test("a scheduled run waits for its time, and then finds the test's own listener", async () => {
    const { address, run } = await signedListener(createServer((_request, response) => response.end('Hello')));
    const scan = await run({ runAt: new Date(Date.parse(clock.now()) + HOUR_MS).toISOString() });
    await runRoutines().then(runJobs);
    expect((await reread(scan)).status).toBe('queued');
    clock.advance(HOUR_MS);
    await runRoutines().then(runJobs);
    expect(await reread(scan)).toMatchObject({ status: 'done', format: 'nmap-xml' });
    expect((await (await as('engineer')).read(`/scans/${scan.id}/observations`)).observations.map(where)).toContain(
      `${address} 8080/tcp`,
    );
  });
});
