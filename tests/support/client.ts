import type { FastifyInstance } from 'fastify';

export interface Reply {
  status: number;
  body: any;
  bytes: Buffer;
  headers: Record<string, any>;
}

export function fileForm(name: string, content: string | Uint8Array, fields: Record<string, string> = {}) {
  const form = new FormData();
  for (const [field, value] of Object.entries(fields)) form.append(field, value);
  form.append('file', new Blob([content as BlobPart]), name);
  return form;
}

/** Calls the real routes, and keeps its cookies as a browser would. */
export class Client {
  constructor(
    private readonly app: FastifyInstance,
    public cookies: Record<string, string> = {},
    public address = '127.0.0.1',
  ) {}

  async call(
    method: string,
    path: string,
    payload?: unknown,
    headers: Record<string, string | undefined> = {},
  ): Promise<Reply> {
    const sent = Object.entries({ 'x-requested-with': 'tests', ...headers }).filter(([, value]) => value !== undefined);
    const response = await this.app.inject({
      method: method as 'GET',
      url: path.startsWith('/api') ? path : `/api${path}`,
      payload: payload as object,
      cookies: this.cookies,
      headers: Object.fromEntries(sent),
      remoteAddress: this.address,
    });
    for (const { name, value } of response.cookies) this.cookies[name] = value;
    const isJson = String(response.headers['content-type']).includes('json');
    return {
      status: response.statusCode,
      body: isJson ? response.json() : undefined,
      bytes: response.rawPayload,
      headers: response.headers,
    };
  }

  get = (path: string) => this.call('GET', path);
  post = (path: string, body?: unknown) => this.call('POST', path, body);
  delete = (path: string, body?: unknown) => this.call('DELETE', path, body);

  /** The body of a GET that must succeed. */
  read = async (path: string) => succeeded(await this.get(path), path);
  /** The body of a POST that must succeed. */
  must = async (path: string, body?: unknown) => succeeded(await this.post(path, body), path);
}

function succeeded({ status, body }: Reply, path: string) {
  if (status !== 200) throw new Error(`${path} answered ${status}: ${JSON.stringify(body)}`);
  return body;
}
