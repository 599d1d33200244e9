import { createSocket } from 'node:dgram';
import { once } from 'node:events';

/** A name server on loopback, which knows the TXT records in `records`. */
export async function dnsStandIn() {
  const records = new Map<string, string>();
  const socket = createSocket('udp4').on('message', (query, { port, address }) => {
    const labels: string[] = [];
    let at = 12;
    for (; query[at]; at += query[at]! + 1) labels.push(query.toString('ascii', at + 1, at + 1 + query[at]!));
    const text = records.get(labels.join('.').toLowerCase());
    const header = Buffer.from([query[0]!, query[1]!, 0x81, text ? 0x80 : 0x83, 0, 1, 0, text ? 1 : 0, 0, 0, 0, 0]);
    const answer = text
      ? [Buffer.from([0xc0, 12, 0, 16, 0, 1, 0, 0, 0, 0, 0, text.length + 1, text.length]), Buffer.from(text)]
      : [];
    socket.send(Buffer.concat([header, query.subarray(12, at + 5), ...answer]), port, address);
  });
  await once(socket.bind(0, '127.0.0.1'), 'listening');
  return { records, address: `127.0.0.1:${socket.address().port}`, close: () => void socket.close() };
}
