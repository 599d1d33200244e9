import pg from 'pg';

const RETRY_MS = 1000;

/** Listens on a connection of its own, and on a new one whenever that is lost. Returns the function that stops it. */
export async function keepListening(
  config: pg.ClientConfig,
  channel: string,
  onMessage: (text: string) => void,
  onResumed: () => void,
): Promise<() => Promise<void>> {
  let client: pg.Client;
  let retry: NodeJS.Timeout | undefined;
  let isStopped = false;

  async function connect(): Promise<void> {
    client = new pg.Client({ ...config, keepAlive: true });
    client.on('error', () => undefined).on('notification', ({ payload = '' }) => onMessage(payload));
    try {
      await client.connect();
      await client.query(`listen ${client.escapeIdentifier(channel)}`);
    } catch (error) {
      await client.end();
      throw error;
    }
    client.once('end', reconnectSoon);
  }

  function reconnectSoon(): void {
    if (!isStopped) retry = setTimeout(() => void connect().then(onResumed, reconnectSoon), RETRY_MS);
  }

  await connect();
  return () => {
    isStopped = true;
    clearTimeout(retry);
    return client.end();
  };
}
