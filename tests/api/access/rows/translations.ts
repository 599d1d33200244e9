import type { TestPortal } from '../../../support/portal';
import { on, row, SIGNED_IN } from '../table';

const first =
  (kind: string, who: string, body: object = {}) =>
  async ({ as }: TestPortal) => {
    const query = `kind=${kind}&language=de`;
    const { translatables } = await (await as(who)).read(`/translations?${query}`);
    return {
      ids: [translatables[0].id],
      ...(Object.keys(body).length > 0 ? { body: { kind, language: 'de', ...body } } : { query }),
    };
  };
const OF_LIBRARY = '200 200 403 200 403  403 403 403 403  403 403 401';
const OF_SETTINGS = '200 403 403 403 403  403 403 403 403  403 403 401';
const OF_FIRMS_TERMS = '200 403 200 403 403  404 403 403 403  404 403 401';

export default [
  row('GET /translations', '200 200 200 200 403  200 403 403 403  200 403 401', () => ({ query: 'language=de' })),
  row('GET /translations/words', SIGNED_IN, () => ({ query: 'language=de' })),
  row('GET /translations/:id/texts', OF_LIBRARY, first('template', 'admin')),
  row('GET /translations/:id/texts', OF_SETTINGS, first('reportType', 'admin')),
  row('GET /translations/:id/texts', OF_FIRMS_TERMS, first('clause', 'sales')),
  row(
    'POST /translations/:id/texts',
    OF_LIBRARY,
    first('template', 'admin', { texts: [{ field: 'title', text: 'Titel' }] }),
  ),
  row(
    'POST /translations/:id/texts',
    OF_SETTINGS,
    first('service', 'admin', { texts: [{ field: 'name', text: 'Test' }] }),
  ),
  row(
    'POST /translations/:id/texts',
    OF_FIRMS_TERMS,
    first('clause', 'sales', { texts: [{ field: 'text', text: 'Text' }] }),
  ),
  row('POST /translations/:id/ai', OF_LIBRARY.replaceAll('200', '409'), first('template', 'admin', { field: 'title' })),
  row('GET /quotes/:id/untranslated', '200 403 200 404 404  200 200 403 404  404 404 401', on('alder-mobile.quote')),
];
