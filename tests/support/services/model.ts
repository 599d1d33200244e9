import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text as readText } from 'node:stream/consumers';

export const MODEL_KEY = 'key-of-the-stand-in';

const NO_MAX_TOKENS =
  "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.";

export interface Sent {
  path: string;
  headers: IncomingHttpHeaders;
  raw: string;
  body: any;
  system: string;
  user: string;
  /** What stands between the `<material>` tags. */
  material: string;
  isClosed: boolean;
}

export interface Script {
  text?: string;
  /** `error` is an error event after a 200, `early` a stream that just ends, `drop` a broken connection. */
  ending?: 'stop' | 'length' | 'refusal' | 'error' | 'early' | 'drop' | 'hang';
  /** Answers with this status in place of a stream. */
  status?: number;
  message?: string;
}

const data = (value: object) => `data: ${JSON.stringify(value)}\n\n`;
const event = (type: string, fields = {}) => `event: ${type}\n${data({ type, ...fields })}`;
const chunk = (choices: object[], more = {}) =>
  data({ id: 'chatcmpl-1', object: 'chat.completion.chunk', created: 1, model: 'sample', choices, ...more });

const OPENAI = {
  hasKey: (headers: IncomingHttpHeaders) => headers.authorization === `Bearer ${MODEL_KEY}`,
  read: ({ messages }: any) => ({ system: messages[0].content, user: messages[1].content }),
  refusal: (message: string) => ({ error: { message, type: 'invalid_request_error', param: null, code: null } }),
  start: chunk([{ index: 0, delta: { role: 'assistant', content: '' }, finish_reason: null }]),
  text: (content: string) => chunk([{ index: 0, delta: { content }, finish_reason: null }]),
  error: data({ error: { message: 'Overloaded', type: 'server_error' } }),
  end: (ending: string, body: any) =>
    chunk([{ index: 0, delta: {}, finish_reason: ending === 'refusal' ? 'content_filter' : ending }]) +
    (body.stream_options?.include_usage
      ? chunk([], { usage: { prompt_tokens: 321, completion_tokens: 45, total_tokens: 366 } })
      : '') +
    'data: [DONE]\n\n',
};

const ANTHROPIC: typeof OPENAI = {
  hasKey: (headers) => headers['x-api-key'] === MODEL_KEY && 'anthropic-version' in headers,
  read: ({ system, messages }) => ({ system: system[0].text, user: messages[0].content[0].text }),
  refusal: (message) => ({ type: 'error', error: { type: 'api_error', message } }) as any,
  start:
    event('message_start', {
      message: { id: 'msg_1', role: 'assistant', model: 'sample', usage: { input_tokens: 321, output_tokens: 1 } },
    }) +
    event('content_block_start', { index: 0, content_block: { type: 'text', text: '' } }) +
    event('ping'),
  text: (text) => event('content_block_delta', { index: 0, delta: { type: 'text_delta', text } }),
  error: event('error', { error: { type: 'overloaded_error', message: 'Overloaded' } }),
  end: (ending) =>
    event('content_block_stop', { index: 0 }) +
    event('message_delta', {
      delta: { stop_reason: { stop: 'end_turn', length: 'max_tokens' }[ending] ?? ending, stop_sequence: null },
      usage: { output_tokens: 45 },
    }) +
    event('message_stop'),
};

/** Speaks OpenAI's chat completions and Anthropic's messages, and records each request. By default it echoes the material. */
export async function modelStandIn() {
  const sent: Sent[] = [];
  let script: (request: Sent) => string | Script = ({ material }) => material;
  /** As Ollama, which keeps only the end of a long request, and as the models that refuse `max_tokens`. */
  const traits = { contextTokens: Infinity, refusesMaxTokens: false };
  function plan(call: Sent): string | Script {
    if (traits.refusesMaxTokens && 'max_tokens' in call.body) return { status: 400, message: NO_MAX_TOKENS };
    if (!call.system.includes('three code numbers')) return script(call);
    return call.user
      .slice(-4 * traits.contextTokens)
      .match(/\d{6}/g)!
      .join(' ');
  }
  const server = createServer(async (request, response) => {
    const path = request.url!;
    const api = { '/v1/chat/completions': OPENAI, '/v1/messages': ANTHROPIC }[path];
    const raw = await readText(request);
    const body = raw && JSON.parse(raw);
    const { system, user } = api?.read(body) ?? { system: '', user: '' };
    const material = /<material>\n([^]*)\n<\/material>/.exec(user)?.[1] ?? user;
    const call = { path, headers: request.headers, raw, body, system, user, material, isClosed: false };
    sent.push(call);
    response.on('close', () => (call.isClosed = true));
    if (!api) return response.writeHead(404).end();

    const planned = api.hasKey(request.headers)
      ? plan(call)
      : { status: 401, message: `Wrong key: ${request.headers.authorization ?? request.headers['x-api-key']}` };
    const {
      text = '',
      ending = 'stop',
      status,
      message = 'No',
    }: Script = typeof planned === 'string' ? { text: planned } : planned;
    if (status)
      return response
        .writeHead(status, { 'content-type': 'application/json' })
        .end(JSON.stringify(api.refusal(message)));
    // Short chunks cut through every mask.
    const chunks = text.match(text.length > 2000 ? /[^]{1,200}/gu : /[^]{1,5}/gu) ?? [];
    response.writeHead(200, { 'content-type': 'text/event-stream' }).write(api.start + chunks.map(api.text).join(''));
    if (ending === 'drop') response.write(':\n\n', () => request.socket.destroy());
    else if (ending !== 'hang')
      response.end(ending === 'early' ? '' : ending === 'error' ? api.error : api.end(ending, body));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    url,
    sent,
    traits,
    settings: (provider = 'openai-compatible') => ({
      provider,
      baseUrl: `${url}/v1`,
      model: 'sample',
      apiKey: MODEL_KEY,
    }),
    /** Also empties the record. */
    answers(next: string | Script | typeof script = ({ material }) => material) {
      script = typeof next === 'function' ? next : () => next;
      sent.length = 0;
    },
    close: () => void server.close().closeAllConnections(),
  };
}
