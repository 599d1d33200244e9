import type { Api, ApiCall, BodyOf, QueryOf, ReplyOf } from '@contract/api';
import { partsOf, type ParamsOf } from '@contract/call';
import { request, send, type RequestOptions } from './http';
import { queryString, type QueryValue } from './query-string';

type Body<Name extends ApiCall> = Api[Name] extends { body: unknown }
  ? object extends BodyOf<Name>
    ? { body?: BodyOf<Name> }
    : { body: BodyOf<Name> }
  : unknown;

/** What says where a call goes: the ids in its path, and its query. */
export type Address<Name extends ApiCall> = ParamsOf<Name> &
  (Api[Name] extends { query: unknown } ? { query?: { [Key in keyof QueryOf<Name>]?: QueryValue } } : unknown);

export type CallInput<Name extends ApiCall> = Address<Name> &
  Body<Name> &
  (Api[Name] extends { form: unknown } ? { file: File; fields?: Record<string, string> } : unknown) &
  Pick<RequestOptions, 'signal' | 'background' | 'isRepeatable' | 'onProgress'>;

/** The input may be left out where nothing in it is required. */
export type InputArgs<Input> = object extends Input ? [input?: Input] : [input: Input];

type AnyInput = RequestOptions & { query?: Record<string, QueryValue>; file?: File; fields?: Record<string, string> };

function pathOf(name: ApiCall, input: AnyInput = {}): string {
  const path = partsOf(name).path.replace(/:(\w+)/g, (_all, key: string) =>
    encodeURIComponent(Reflect.get(input, key) as string),
  );
  const query = queryString(input.query ?? {});
  return path.slice(1) + (query && `?${query}`);
}

/** The file goes last, since the server checks the fields before it takes the content. */
function formOf(file: File, fields: Record<string, string> = {}): FormData {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) form.append(name, value);
  form.append('file', file);
  return form;
}

function requestFor(name: ApiCall, input: AnyInput = {}): [string, RequestOptions] {
  const { method } = partsOf(name);
  const { file, fields, signal, background, isRepeatable, onProgress } = input;
  const body = file ? formOf(file, fields) : (input.body ?? (method === 'POST' ? {} : undefined));
  return [pathOf(name, input), { method, body, signal, background, isRepeatable, onProgress }];
}

/** Makes one of the contract's calls. */
export function call<Name extends ApiCall>(name: Name, ...[input]: InputArgs<CallInput<Name>>): Promise<ReplyOf<Name>> {
  return request(...requestFor(name, input as AnyInput)) as Promise<ReplyOf<Name>>;
}

/** A call that waits for its body, as a form's `submit`. */
export function submitTo<Name extends ApiCall>(
  name: Name,
  ...[address]: InputArgs<Address<Name>>
): (body: BodyOf<Name>) => Promise<ReplyOf<Name>> {
  return (body) => request(...requestFor(name, { ...(address as AnyInput), body })) as Promise<ReplyOf<Name>>;
}

/** For a call that answers with a file or a stream. */
export function open<Name extends ApiCall>(name: Name, ...[input]: InputArgs<CallInput<Name>>): Promise<Response> {
  return send(...requestFor(name, input as AnyInput));
}

/** For a link, an image or a frame. */
export function urlOf<Name extends ApiCall>(name: Name, ...[address]: InputArgs<Address<Name>>): string {
  return `/api/${pathOf(name, address as AnyInput)}`;
}

/** The two steps that lead to another site: a token, and posting it to `loginUrl`. */
export async function handOver({ token, loginUrl }: { token: string; loginUrl: string }): Promise<void> {
  const { redirect } = await request(loginUrl.replace('/api/', ''), { method: 'POST', body: { token } });
  location.assign(redirect as string);
}
