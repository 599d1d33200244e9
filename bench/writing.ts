import { randomUUID } from 'node:crypto';
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium } from '@playwright/test';
import type { YEvent, XmlText } from 'yjs';
import { demoClients, type HttpClient } from '../tests/support/http';
import { keptFolder } from '../tests/support/kept';
import { createDatabase, startPostgres } from '../tests/support/postgres';
import { runSallyport } from '../tests/support/process';
import { findProgram } from '../tests/support/programs';
import { openTab, type Person } from '../tests/support/writing';

const REPORTS = 10;
const PER_REPORT = 5;
const KEYS_PER_SECOND = 5;
const WARM_UP_SECONDS = 5;
const SECONDS = 55;
const PARAGRAPH = 'The session token is predictable, so an attacker who has seen one can work out the next. '
  .repeat(4)
  .trim();

function summary(times: number[]): string {
  const at = (share: number): string =>
    `${times.toSorted((a, b) => a - b)[Math.floor(times.length * share)]?.toFixed(1)} ms`;
  return `median ${at(0.5)}, p95 ${at(0.95)}, load ${loadavg()[0]?.toFixed(1)}`;
}

/** Unlike the delays, this hardly depends on what else the machine is doing. */
function cpuSeconds(pid: number): number {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(' ').slice(13, 15);
  return (Number(user) + Number(system)) / 100;
}

async function addFinding(manager: HttpClient, assessmentId: string, paragraphs: number): Promise<string> {
  const description = Array.from({ length: paragraphs }, (_none, index) => `${PARAGRAPH} No. ${index}`).join('\n\n');
  const body = { title: randomUUID(), severity: 'low', description };
  return (await manager.post(`/assessments/${assessmentId}/findings`, body)).finding.id;
}

/** The five people of a report are all in one finding. Each types a sentence, pauses for two seconds, and goes on. */
async function keystrokes(
  url: string,
  manager: HttpClient,
  people: Person[],
  assessmentIds: string[],
): Promise<string> {
  const sentAt = new Map<string, number>();
  const delays: number[] = [];
  const tabs = [];
  for (let report = 0; report < REPORTS; report += 1) {
    const id = await addFinding(manager, assessmentIds[report % assessmentIds.length] as string, PER_REPORT);
    for (let seat = 0; seat < PER_REPORT; seat += 1) {
      const tab = openTab(url, people[(report + seat) % people.length] as Person, `finding:${id}`);
      await tab.loaded;
      tab.fragment('description').observeDeep((events: YEvent<XmlText>[], { local }) => {
        for (const { insert = '' } of local ? [] : events.flatMap(({ delta }) => delta))
          for (const sign of insert as string)
            if (sentAt.has(sign)) delays.push(performance.now() - Number(sentAt.get(sign)));
      });
      tabs.push(tab);
    }
  }
  const began = performance.now();
  let typed = 0;
  await Promise.all(
    tabs.map(async (tab, index) => {
      await sleep(index * 37);
      for (let key = 1; performance.now() - began < (WARM_UP_SECONDS + SECONDS) * 1000; key += 1) {
        const sign = String.fromCodePoint(0x4e00 + (typed += 1));
        if (performance.now() - began > WARM_UP_SECONDS * 1000) sentAt.set(sign, performance.now());
        tab.type('description', sign, index % PER_REPORT);
        tab.document.presence.awareness.setLocalStateField('cursor', { key });
        await sleep(key % (30 + (index % 20)) === 0 ? 2000 : 1000 / KEYS_PER_SECOND);
      }
    }),
  );
  await Promise.all(tabs.map(({ document }) => document.flush()));
  await sleep(1000);
  for (const tab of tabs) tab.close();
  return `${summary(delays)}, lost ${sentAt.size * (PER_REPORT - 1) - delays.length} of ${sentAt.size * (PER_REPORT - 1)}`;
}

/** From the key going down until the frame that shows it has been drawn. */
async function longField(url: string, manager: HttpClient, assessmentId: string): Promise<string> {
  const id = await addFinding(manager, assessmentId, Math.floor(199_500 / (PARAGRAPH.length + 10)));
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? findProgram('chromium-headless-shell', 'chromium'),
  });
  try {
    const context = await browser.newContext({ viewport: { width: 1440, height: 900 } });
    const cookies = manager
      .cookie()
      .split('; ')
      .map((pair) => pair.split('=') as [string, string]);
    await context.addCookies(cookies.map(([name, value]) => ({ name, value, url })));
    const page = await context.newPage();
    await page.goto(`${url}/app/ai/editor/findings/${id}`);
    await page
      .getByRole('textbox', { name: 'Description', exact: true })
      .locator('p')
      .nth(250)
      .click({ timeout: 120_000 });
    await sleep(3000);
    await page.evaluate(`window.times = [];
      addEventListener('keydown', ({ timeStamp }) => requestAnimationFrame(() => setTimeout(() => times.push(performance.now() - timeStamp))), true)`);
    const tools = await context.newCDPSession(page);
    await tools.send('Performance.enable', { timeDomain: 'threadTicks' });
    const busySeconds = async (): Promise<number> =>
      Number((await tools.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration')?.value);
    const before = await busySeconds();
    await page.keyboard.type(PARAGRAPH.slice(0, 100), { delay: 1000 / KEYS_PER_SECOND });
    const perKey = ((await busySeconds()) - before) * 10;
    return `${summary(await page.evaluate('times'))}, ${perKey.toFixed(1)} ms of the page's CPU a key`;
  } finally {
    await browser.close();
  }
}

async function measure(database: string, DATABASE_URL?: string): Promise<void> {
  const data = mkdtempSync(join(tmpdir(), 'sallyport-bench-'));
  const kept = DATABASE_URL ? undefined : keptFolder('kept-demo');
  if (kept && existsSync(kept)) cpSync(kept, data, { recursive: true });
  const server = runSallyport(['demo', '--port', '0', '--data', data], { DATABASE_URL });
  try {
    const url = await server.ready;
    const signedIn = demoClients(url, data);
    const manager = await signedIn('manager');
    const accounts = JSON.parse(readFileSync(join(data, 'demo-accounts.json'), 'utf8')) as { key: string }[];
    const people: Person[] = [];
    for (const { key } of accounts.filter((each) => ['admin', 'manager', 'engineer'].includes(each.key))) {
      const client = await signedIn(key);
      people.push({ userId: (await client.get('/app/session')).user.id, cookie: client.cookie() });
    }
    const { assessments } = await (await signedIn('engineer')).get('/assessments?stage=testing&onHold=false');
    const ids = (assessments as { id: string }[]).map(({ id }) => id);
    const before = cpuSeconds(server.pid);
    const seen = await keystrokes(url, manager, people, ids);
    const cpu = (cpuSeconds(server.pid) - before).toFixed(1);
    console.log(`Keystrokes of ${REPORTS * PER_REPORT} people, ${database}: ${seen}, ${cpu} s of the portal's CPU`);
    if (!DATABASE_URL) console.log(`A key in 200,000 characters: ${await longField(url, manager, ids[0] as string)}`);
  } finally {
    await server.stop();
    rmSync(data, { recursive: true, force: true });
  }
}

await measure('embedded database');
const postgres = await startPostgres({ fsync: true });
await measure('PostgreSQL', await createDatabase(postgres.url)).finally(() => postgres.stop());
