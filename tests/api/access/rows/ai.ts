import { on, row, sending } from '../table';
import { published, unpublished } from './findings';

// Columns: admin manager sales engineer proofreader, vendor-admin vendor-member customer-admin customer-member, other vendor, other customer, signed out
const ADMIN = '200 403 403 403 403  403 403 403 403  403 403 401';
const OF_REPORT = '200 200 403 200 403  403 403 403 404  404 404 401';
const OF_DRAFT = '200 200 404 200 404  404 404 404 404  404 404 401';
const OF_PUBLISHED = '200 200 404 200 200  404 404 200 200  404 404 401';
const OF_PROJECT = '200 200 403 200 404  403 403 200 200  404 404 401';
const OF_CONSENT = '200 403 403 403 404  403 403 200 403  404 404 401';
const EDIT = { task: 'rewrite', text: 'Words', preview: true };
const QUESTION = { question: 'Why?', preview: true };

// The demo has no model, so whoever may make a call gets 409 for one that is no preview.
export default [
  row('GET /settings/ai', ADMIN),
  row('POST /settings/ai', ADMIN, sending({ dailyCalls: 5 })),
  row('POST /settings/ai/test', ADMIN.replace('200', '409')),
  row('GET /aicalls', ADMIN),
  row('GET /aiconsents', ADMIN),
  row('GET /customers/:id/aiconsent', OF_CONSENT, on('alder')),
  row('POST /customers/:id/aiconsent', OF_CONSENT.replaceAll('200', '409'), on('alder', { host: 'model.example' })),
  row('DELETE /customers/:id/aiconsent', OF_CONSENT, on('alder')),
  row('GET /assessments/:id/ai', OF_REPORT, on('alder-external.round1')),
  row('POST /assessments/:id/ai', OF_REPORT, on('alder-external.round1', EDIT)),
  row('GET /findings/:id/ai', OF_PUBLISHED, published()),
  row('POST /findings/:id/ai', OF_DRAFT, unpublished(EDIT)),
  row('POST /findings/:id/ai', '409 409 404 409 409  404 404 403 403  404 404 401', published({ task: 'rating' })),
  row('POST /findings/:id/questions', OF_PUBLISHED, published(QUESTION)),
  row('POST /findings/:id/questions', OF_DRAFT, unpublished(QUESTION)),
  row('GET /projects/:id/briefing', OF_PROJECT, on('alder-web.project')),
  row('POST /projects/:id/questions', OF_PROJECT, on('alder-web.project', QUESTION)),
];
