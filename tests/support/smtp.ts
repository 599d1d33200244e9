import { once } from 'node:events';
import { buffer } from 'node:stream/consumers';
import PostalMime, { type Email } from 'postal-mime';
import { SMTPServer } from 'smtp-server';

/** A real mail server on loopback, which keeps what it receives. */
export async function startSmtp() {
  const received: (Email & { recipients: string[] })[] = [];
  const smtp = new SMTPServer({
    disabledCommands: ['STARTTLS', 'AUTH'],
    disableReverseLookup: true,
    async onData(stream, { envelope }, done) {
      const message = await buffer(stream).catch(() => undefined);
      if (!message) return;
      received.push({
        ...(await PostalMime.parse(message)),
        recipients: envelope.rcptTo.map(({ address }) => address),
      });
      done();
    },
  });
  // A sender that dies in the middle of a mail is no fault of the server's.
  smtp.on('error', () => undefined);
  const server = smtp.listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    url: `smtp://127.0.0.1:${server.address().port}`,
    received,
    close: () => new Promise((done) => smtp.close(done)),
  };
}
