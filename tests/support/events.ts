import type { AddressInfo } from 'node:net';
import type { TestPortal } from './portal';

/** Opens the `events` stream over a real connection, as one of the demo's people or any user. */
export async function listenAs(portal: TestPortal, who: string) {
  if (!portal.app.server.listening) await portal.app.listen({ port: 0, host: '127.0.0.1' });
  const { port } = portal.app.server.address() as AddressInfo;
  const client = await portal.as(who);
  const response = await fetch(`http://127.0.0.1:${port}/api/events`, {
    headers: { cookie: `sallyport_session=${client.cookies.sallyport_session}` },
  });
  let text = '';
  const ended = (async () => {
    for await (const chunk of response.body!) text += Buffer.from(chunk).toString();
  })();
  const heard = () => [...text.matchAll(/^data: (.*)$/gm)].map(([, data]) => JSON.parse(data!));
  return { client, ended, heard };
}
