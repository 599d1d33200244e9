import { z } from 'zod';
import { MINUTE_MS } from '@contract/constants';
import { t } from '@contract/i18n';
import {
  linkedPages,
  ticketGone,
  callService,
  jsonOf,
  rateLimited,
  retryAfterOf,
  ServiceProblem,
  shorten,
  tryJson,
} from '../calls';
import type { Answer, Request } from '../calls';
import type { Connection } from '../kind';
import { freshAccessToken } from '../tokens';

const Refusal = z.object({ message: z.string() });

function apiOf({ secrets, settings, app }: Connection): string {
  if (!secrets.accessToken) return String(settings.apiUrl);
  if (!app) throw new ServiceProblem('setup', t('The firm has removed its GitHub app. Paste a token instead.'));
  return app.apiUrl;
}

function problemOf({ runtime, settings }: Connection, answer: Answer): ServiceProblem {
  const { status, headers } = answer;
  const said = shorten(tryJson(answer, Refusal)?.message ?? String(status), 200);
  const now = runtime.clock.now();
  const repository = String(settings.repository);
  if (status === 403 || status === 429) {
    if (headers.has('retry-after')) return rateLimited('GitHub', retryAfterOf(headers, now));
    if (headers.get('x-ratelimit-remaining') === '0')
      return rateLimited('GitHub', Number(headers.get('x-ratelimit-reset')) * 1000 - Date.parse(now));
    if (status === 429 || /rate limit/i.test(said)) return rateLimited('GitHub', MINUTE_MS);
    return new ServiceProblem(
      'setup',
      t('GitHub refused ({said}). Let the token read and write issues in {repository}.', { said, repository }),
    );
  }
  if (status === 401)
    return new ServiceProblem(
      'setup',
      t('GitHub does not accept the token: it is wrong, expired or revoked. Connect again, or paste a new one.'),
    );
  if (status === 404)
    return new ServiceProblem(
      'setup',
      t('GitHub does not show {repository} to this token. Check the name, and give the token access to it.', {
        repository,
      }),
    );
  if (status === 410)
    return new ServiceProblem(
      'setup',
      t(
        'GitHub refused ({said}). Switch issues on in {repository}. If they are on, GitHub has retired the API version that the portal uses, and its operator must upgrade it.',
        { said, repository },
      ),
    );
  return new ServiceProblem(
    'refused',
    t('GitHub refused this ({said}). Check the labels in the settings, then retry.', { said }),
  );
}

/** `path` is below the repository, or an address that GitHub gave. The token goes to no other host. */
export async function callGithub(connection: Connection, path: string, request: Request = {}): Promise<Answer> {
  const { runtime, secrets, settings } = connection;
  const api = apiOf(connection);
  let url = URL.canParse(path) ? path : `${api}/repos/${String(settings.repository)}${path}`;
  const headers = {
    accept: 'application/vnd.github+json',
    authorization: `Bearer ${(await freshAccessToken(connection)) ?? secrets.token}`,
    'x-github-api-version': '2022-11-28',
    ...request.headers,
  };
  for (let redirects = 0; redirects < 4 && new URL(url).origin === new URL(api).origin; redirects += 1) {
    const answer = await callService(runtime, 'GitHub', url, { ...request, headers, readsRateLimits: true });
    if (answer.ok || answer.status === 304) return answer;
    const moved = answer.status < 400 && answer.headers.get('location');
    if ([404, 410].includes(answer.status) && /^\/issues\/\d/.test(path)) {
      // The same answers come when no issue at all can be reached.
      await callGithub(connection, '/issues?per_page=1');
      if (jsonOf(await callGithub(connection, ''), z.object({ has_issues: z.boolean() })).has_issues)
        throw ticketGone('GitHub');
    }
    if (!moved) throw problemOf(connection, answer);
    url = new URL(moved, url).href;
  }
  throw new ServiceProblem(
    'setup',
    t('GitHub points to an address that the portal will not follow. Check the API address.'),
  );
}

export const allPages = <Row extends z.ZodType>(
  connection: Connection,
  first: Answer,
  row: Row,
): Promise<z.output<Row>[]> => linkedPages(first, row, (next) => callGithub(connection, next));
