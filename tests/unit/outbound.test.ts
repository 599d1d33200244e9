import { expect, test } from 'vitest';
import { readConfig } from '@server/platform/config';
import { isReachable } from '@server/platform/outbound/addresses';
import { outboundFetch } from '@server/platform/outbound/client';
import { listen } from '../support/listen';

const strict = readConfig({ data: 'unused' }, {});
const onLoopback = readConfig({ data: 'unused' }, { OUTBOUND_ALLOW: '127.0.0.0/8, ::1/128' });

test.each([
  ...['0.0.0.0', '10.1.2.3', '100.64.0.1', '127.0.0.1', '169.254.1.1', '172.31.0.1', '192.168.0.1', '224.0.0.1'],
  ...['::', '::1', 'fe80::1', 'fd00::1', '::ffff:10.0.0.1', '::a00:1', '64:ff9b::a00:1', '2002:a00:1::', 'nonsense'],
])('%s is not a public address', (address) => expect(isReachable(address, [])).toBe(false));

test('a public address is reachable, and a private one only within a range that the operator allows', () => {
  expect(['93.184.0.1', '2606:4700::1'].map((address) => isReachable(address, []))).toEqual([true, true]);
  const tried = ['10.1.0.9', '::ffff:10.1.0.9', '10.2.0.9', 'fd00::1'];
  expect(tried.map((address) => isReachable(address, ['10.1.0.0/16']))).toEqual([true, true, false, false]);
});

test('a loopback server is not called by address or by name, unless the operator allows it', async () => {
  let calls = 0;
  const url = await listen((_request, response) => response.end(String(++calls)));
  await expect(outboundFetch(strict, url)).rejects.toThrow('127.0.0.1 is not a public address');
  await expect(outboundFetch(strict, url.replace('127.0.0.1', 'localhost'))).rejects.toThrow(
    'localhost is not a public',
  );
  expect(await (await outboundFetch(onLoopback, url)).text()).toBe('1');
});

test('a redirect is followed on the same host only, and not for ever', async () => {
  const other = await listen((_request, response) => response.end('other'));
  const targets: Record<string, string> = { '/moved': '/here', '/away': other, '/loop': '/loop' };
  const url = await listen(({ url: path = '' }, response) =>
    targets[path] ? response.writeHead(302, { location: targets[path] }).end() : response.end('here'),
  );
  expect(await (await outboundFetch(onLoopback, `${url}/moved`)).text()).toBe('here');
  await expect(outboundFetch(onLoopback, `${url}/away`)).rejects.toThrow('redirects to another host');
  await expect(outboundFetch(onLoopback, `${url}/loop`)).rejects.toThrow('redirects more than 3 times');
});

test('a reply that is too large or never comes is given up', async () => {
  const url = await listen((request, response) => request.url === '/large' && response.end('x'.repeat(2000)));
  const large = await outboundFetch(onLoopback, `${url}/large`, {}, { maxBytes: 1000 });
  await expect(large.text()).rejects.toThrow('larger than the limit');
  await expect(outboundFetch(onLoopback, url, {}, { timeoutMs: 50 })).rejects.toThrow('no answer within');
});

test('a connection that breaks is explained in words', async () => {
  const url = await listen((request) => request.socket.destroy());
  await expect(outboundFetch(onLoopback, url)).rejects.toThrow('could not be reached: the connection was cut off');
});
