import { cpSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, inject, onTestFinished, test } from 'vitest';
import { copyOfDemo } from '../support/database';
import { demoClients } from '../support/http';
import { runSallyport } from '../support/process';
import { openTab } from '../support/writing';

const { ids, postgresUrl } = inject('template');
const STEPS = 240;

test.runIf(postgresUrl)(
  'three people and a script write one finding on two processes, through cuts, reloads and kill -9',
  { timeout: 300_000 },
  async () => {
    const { data, DATABASE_URL } = await copyOfDemo();
    const second = `${data}-second`;
    cpSync(data, second, { recursive: true });
    const start = (folder: string, port = '0') =>
      runSallyport(['demo', '--port', port, '--data', folder], { DATABASE_URL });
    const servers = [start(data), start(second)];
    onTestFinished(async () => void (await Promise.all(servers.map((server) => server.stop('SIGKILL')))));
    const urls = await Promise.all(servers.map(({ ready }) => ready));

    const signedIn = demoClients(urls[0]!, data);
    const script = await signedIn('manager');
    const { finding } = await script.post(`/assessments/${ids['alder-external.round1']}/findings`, {
      title: 'Together',
      severity: 'low',
      description: 'first \n\nsecond \n\nthird',
    });
    const stored = async () => (await script.get(`/findings/${finding.id}`)).finding;
    const people = await Promise.all(
      ['engineer', 'manager', 'admin'].map(async (key, index) => {
        const [person, storage] = [{ userId: ids[key]!, cookie: (await signedIn(key)).cookie() }, new Map()];
        const open = () => openTab(urls[Math.min(index, 1)]!, person, `finding:${finding.id}`, storage);
        return { open, tab: open() };
      }),
    );
    onTestFinished(() => people.forEach(({ tab }) => tab.close()));
    await Promise.all(people.map(({ tab }) => tab.loaded));

    // Each character is typed once, so that a lost one and a doubled one both show.
    const written: string[] = [];
    const nextSign = () => String.fromCodePoint(0x4e00 + written.length);
    const answers: number[] = [];
    async function callApi() {
      const sign = nextSign();
      written.push('');
      const place = written.length - 1;
      const { version, description } = await stored();
      const reply = await fetch(`${urls[0]}/api/findings/${finding.id}`, {
        method: 'POST',
        headers: { cookie: script.cookie(), 'x-requested-with': 'tests', 'content-type': 'application/json' },
        body: JSON.stringify({ version, description: `${description}\n\n${sign}` }),
      });
      answers.push(reply.status);
      if (reply.ok) written[place] = sign;
    }

    const action = fc.constantFrom(...Array(14).fill('type'), 'cut', 'mend', 'mend', 'reload', 'api', 'api');
    const plan = fc.sample(fc.tuple(action, fc.nat(2), fc.nat(999)), { seed: 21, numRuns: STEPS, unbiased: true });
    let calls = Promise.resolve();
    for (const [step, [what, who, where]] of plan.entries()) {
      const person = people[who]!;
      const { tab } = person;
      if (what === 'type' && tab.document.standing.isLoaded) {
        const sign = nextSign();
        written.push(sign);
        tab.type('description', sign, where % 3, (text) => where % (text.length + 1));
      } else if (what === 'cut') tab.socket.disconnect();
      else if (what === 'mend') tab.socket.connect();
      else if (what === 'api') calls = calls.then(callApi).then(callApi);
      else if (what === 'reload') {
        tab.close();
        person.tab = person.open();
      }
      if (step === STEPS / 2) {
        await servers[1]!.stop('SIGKILL');
        servers[1] = start(second, new URL(urls[1]!).port);
      }
      if (step === (STEPS * 3) / 4) await servers[1]!.ready;
      await sleep(25);
    }
    await calls;
    for (const { tab } of people) tab.socket.connect();

    const signsIn = (text: string) =>
      text
        .match(/\p{Script=Han}/gu)
        ?.toSorted()
        .join('');
    const eventually = <Value>(read: () => Value) => expect.poll(read, { timeout: 60_000 });
    await eventually(async () => signsIn((await stored()).description)).toBe(written.join(''));
    const { description } = await stored();
    for (const { tab } of people)
      await eventually(() => [tab.read('description'), tab.document.state]).toEqual([description, 'saved']);
    expect(new Set(answers)).toEqual(new Set([200, 409]));
  },
);
