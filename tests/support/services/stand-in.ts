import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export interface Call {
  /** Such as `POST /rest/api/3/issue`. */
  line: string;
  url: URL;
  headers: IncomingHttpHeaders;
  raw: string;
  body: any;
}
export type Reply = [status: number, body?: unknown, headers?: Record<string, string>];
/** `lose` does the work and drops the connection, `hang` does it and never answers, and `drop` does neither. */
type Fault = Reply | 'lose' | 'hang' | 'drop';

/** A service on loopback, whose next matching call can be made to go wrong. */
export async function standIn(answer: (call: Call) => Reply, check?: (call: Call, reply: Reply) => string[]) {
  const departures: string[] = [];
  const calls: Call[] = [];
  const faults: { line: RegExp; fault: Fault }[] = [];
  const server = createServer(async (request, response) => {
    const url = new URL(request.url!, `http://${request.headers.host}`);
    const raw = await text(request);
    const call = {
      line: `${request.method} ${url.pathname}`,
      url,
      headers: request.headers,
      raw,
      body: raw && JSON.parse(raw),
    };
    calls.push(call);
    const at = faults.findIndex(({ line }) => line.test(call.line));
    const fault = at < 0 ? undefined : faults.splice(at, 1)[0]!.fault;
    if (fault === 'drop') return request.socket.destroy();
    const [status, body, headers] = Array.isArray(fault) ? fault : answer(call);
    if (!fault) departures.push(...(check?.(call, [status, body]) ?? []));
    if (fault === 'lose') return request.socket.destroy();
    if (fault !== 'hang')
      response.writeHead(status, headers).end(typeof body === 'string' ? body : JSON.stringify(body));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    calls,
    failNext: (line: RegExp, fault: Fault) => void faults.push({ line, fault }),
    close() {
      server.close().closeAllConnections();
      if (departures.length > 0)
        throw new Error(`Not as the vendor describes it: ${[...new Set(departures)].join('\n')}`);
    },
  };
}

/** A consent screen on which the person says yes. */
export function consented({ searchParams }: URL): Reply {
  return [
    302,
    '',
    { location: `${searchParams.get('redirect_uri')}?code=the-code&state=${searchParams.get('state')}` },
  ];
}
