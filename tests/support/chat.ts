import { io, type Socket } from 'socket.io-client';

/** A chat client that knows only the published protocol. */
export async function chatClient(url: string, token: unknown, options: object = {}) {
  const socket: Socket = io(url, {
    path: '/chat/socket',
    query: token ? { token } : {},
    reconnection: false,
    forceNew: true,
    ...options,
  });
  const heard: { event: string; args: any[] }[] = [];
  socket.onAny((event, ...args) => heard.push({ event, args }));
  await new Promise((resolve, reject) => socket.once('connect', () => resolve(null)).once('connect_error', reject));
  return {
    socket,
    ask: (event: string, ...args: unknown[]): Promise<any> => socket.emitWithAck(event, ...args),
    /** The first argument of each such event so far. */
    all: (event: string) => heard.filter((each) => each.event === event).map(({ args }) => args[0]),
    last: (event: string) => heard.findLast((each) => each.event === event)?.args[0],
  };
}

export type ChatClient = Awaited<ReturnType<typeof chatClient>>;
