import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';

export interface Switchable {
  port: number;
  setDown(isDown: boolean): void;
  stop(): void;
}

/** A loopback port that leads to another, and that drops every connection while it is switched off. */
export async function switchable(target: number): Promise<Switchable> {
  const open = new Set<Socket>();
  let isDown = false;
  const server = createServer((near) => {
    if (isDown) return void near.resetAndDestroy();
    const far = connect(target, '127.0.0.1');
    open.add(near.pipe(far).pipe(near));
    for (const side of [near, far]) side.on('error', () => undefined);
    far.on('close', () => near.end());
    near.on('close', () => (open.delete(near), far.destroy()));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    port: (server.address() as AddressInfo).port,
    setDown(down) {
      isDown = down;
      if (down) for (const socket of open) socket.destroy();
    },
    stop: () => void server.close(),
  };
}
