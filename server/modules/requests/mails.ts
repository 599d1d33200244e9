import { eq } from 'drizzle-orm';
import { QUESTIONNAIRE_DAYS } from '@contract/constants';
import { formatDate } from '@contract/dates';
import { t } from '@contract/i18n';
import { vendorScope } from '../../access/companies';
import { brandingFor } from '../../access/firm';
import { mailTo } from '../../access/languages';
import { addressesOf, customerToMail, sellersOf, staffFor } from '../../access/sales-contacts';
import type { Context } from '../../platform/context';
import type { Job } from '../../platform/jobs/job';
import type { Mail } from '../../platform/mail/template';
import { hashToken, randomToken } from '../../platform/secrets';
import type { CustomerRow } from '../../schema/companies';
import { requests, type RequestRow } from '../../schema/requests';
import { requestResource } from './resource';

type Run = (context: Context, request: RequestRow, customer: CustomerRow) => Promise<void>;

function onRequest(name: string, on: string[], status: RequestRow['status'], run: Run): Job {
  return {
    ...{ name, on, lane: 'mail' },
    async run(context, { id }) {
      const [request] = await context.db.select().from(requests).where(eq(requests.id, id));
      const customer = request && (await customerToMail(context, request.customerId));
      if (customer && request.status === status) await run(context, request, customer);
    },
  };
}

const mailRequest = onRequest(
  'mail-request',
  ['request.made', 'request.passed-on'],
  'open',
  async (context, request, customer) => {
    const { id, name, sellerId, askedBy, earliestOn, note } = request;
    const branding = await brandingFor(context.db, { vendorId: sellerId });
    const write = (): Omit<Mail, 'to'> => ({
      branding,
      subject: t('{customer} asks for a test', { customer: customer.name }),
      paragraphs: [
        earliestOn
          ? t('{askedBy} of {customer} asks for: {name}, from {earliestOn}.', {
              askedBy,
              customer: customer.name,
              name,
              earliestOn: formatDate(earliestOn),
            })
          : t('{askedBy} of {customer} asks for: {name}.', { askedBy, customer: customer.name, name }),
        note,
        sellerId ? '' : t('A paid round is left, so it only needs scheduling.'),
      ].filter(Boolean),
      action: { label: t('Open the request'), url: `${context.runtime.config.publicUrl}/app/requests/${id}` },
    });
    const who = sellerId ? sellersOf(await vendorScope.load(context, sellerId)) : staffFor('manager');
    for (const email of await addressesOf(context, who)) await mailTo(context, { email }, write);
  },
);

/** The token is made here, since only its hash is stored. */
const mailQuestions = onRequest(
  'mail-questions',
  ['request.invited'],
  'invited',
  async (context, request, customer) => {
    const token = randomToken();
    await requestResource.touch(context.db, eq(requests.id, request.id), { tokenHash: hashToken(token) });
    const branding = await brandingFor(context.db, { vendorId: request.sellerId });
    await mailTo(context, request, () => ({
      branding,
      subject: t('A few questions about a security test for {customer}', { customer: customer.name }),
      paragraphs: [
        t('To quote a test for {customer}, {branding} needs to know what is to be tested.', {
          customer: customer.name,
          branding: branding.displayName,
        }),
        t(
          'It takes a few minutes, needs no account and commits you to nothing. The link works once, for {days} days.',
          { days: QUESTIONNAIRE_DAYS },
        ),
      ],
      action: { label: t('Answer the questions'), url: `${context.runtime.config.publicUrl}/questions#token=${token}` },
    }));
  },
);

const mailRefusal = onRequest('mail-request-refusal', ['request.declined'], 'declined', async (context, request) => {
  await mailTo(context, request, async () => ({
    branding: await brandingFor(context.db, { customerId: request.customerId }),
    subject: t('Your request for a test was declined'),
    paragraphs: [t('You asked for: {request}.', { request: request.name }), request.closeReason],
  }));
});

export const requestMails = [mailRequest, mailQuestions, mailRefusal];
