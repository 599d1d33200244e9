import { api } from './http';

/** The two steps that lead to another site: a token, and posting it to `loginUrl`. */
export async function handOver(path: string): Promise<void> {
  const { token, loginUrl } = await api.post<{ token: string; loginUrl: string }>(path);
  const { redirect } = await api.post<{ redirect: string }>(loginUrl.replace('/api/', ''), { token });
  location.assign(redirect);
}
