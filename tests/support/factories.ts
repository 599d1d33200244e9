import { randomUUID } from 'node:crypto';
import { eq } from 'drizzle-orm';
import sharp from 'sharp';
import { users } from '@server/schema/users';
import { fileForm, type Client } from './client';

const QUOTE_STEPS = ['draft', 'sent', 'accepted', 'converted'] as const;
const STAGES = ['unscheduled', 'scheduled', 'authorized', 'testing', 'draft', 'delivered', 'closed'] as const;

export const unique = (prefix: string) => `${prefix}-${randomUUID().slice(0, 8)}`;
export const png = (width = 64, height = 48) =>
  sharp({ create: { width, height, channels: 3, background: '#369' } })
    .png()
    .toBuffer();

interface Driver {
  as(key: string): Promise<Client>;
  id(key: string): string;
  day(offset?: number): string;
  database: { db: any };
  runJobs(): Promise<void>;
}

/** Makes records through the real routes, with valid defaults. New customers belong to the demo's first partner. */
export function factories(portal: Driver) {
  const { as, id, day } = portal;
  const must = async (who: string, path: string, body?: unknown) => (await as(who)).must(path, body);

  const make = {
    vendor: async (values = {}) => (await must('sales', '/vendors', { name: unique('Partner'), ...values })).vendor,

    customer: async ({ vendorId = id('northgate'), ...values }: Record<string, string> = {}) =>
      (await must('sales', `/vendors/${vendorId}/customers`, { name: unique('Customer'), ...values })).customer,

    /** An active user, invited at `path` by `inviter`. They have no password: sign them in with `as`. */
    async user(path: string, roles: string[], { inviter = 'admin', ...values }: Record<string, unknown> = {}) {
      const { user } = await must(inviter as string, path, {
        name: unique('User'),
        email: `${unique('user')}@example.com`,
        roles,
        ...values,
      });
      await portal.database.db.update(users).set({ status: 'active' }).where(eq(users.id, user.id));
      return user;
    },

    /** A quote's body for a web application test of 2 roles and 25 pages, which is 5 days. */
    async quoteBody(planName = 'Single test') {
      const sales = await as('sales');
      const [service] = (await sales.read('/services?q=Web application')).services;
      const [roles, pages] = (await sales.read(`/services/${service.id}/questions`)).questions;
      const [plan] = (await sales.read(`/plans?q=${planName}`)).plans;
      return { planId: plan.id, lines: [{ serviceId: service.id, answers: { [roles.id]: 2, [pages.id]: 25 } }] };
    },

    async quote({
      customerId,
      status = 'draft',
      plan,
    }: { customerId?: string; status?: (typeof QUOTE_STEPS)[number]; plan?: string } = {}) {
      const buyer = customerId ?? (await make.customer()).id;
      const { quote } = await must('sales', `/customers/${buyer}/quotes`, await make.quoteBody(plan));
      for (const move of ['send', 'accept', 'subscription'].slice(0, QUOTE_STEPS.indexOf(status)))
        await must('sales', `/quotes/${quote.id}/${move}`);
      return (await (await as('sales')).read(`/quotes/${quote.id}`)).quote;
    },

    /** A project's first assessment at a stage, tested by the demo's engineer, with its customer's admin as `signer`. */
    async assessment({
      stage = 'testing',
      customerId,
      findings = [],
    }: { stage?: (typeof STAGES)[number]; customerId?: string; findings?: object[] } = {}) {
      const quote = await make.quote({ customerId, status: 'converted' });
      const manager = await as('manager');
      const projectId = (await manager.read(`/subscriptions/${quote.subscriptionId}`)).subscription.projects[0].id;
      const [{ id: assessmentId }] = (await manager.read(`/assessments?projectId=${projectId}`)).assessments;
      const signer = await make.user(`/customers/${quote.customerId}/users`, ['customer-admin']);
      const { assets } = await manager.must(`/projects/${projectId}/scope`, { targets: ['app.example.com'] });
      const path = `/assessments/${assessmentId}`;
      const written: any[] = [];
      const steps = [
        () =>
          manager.must(`/projects/${projectId}/schedule`, {
            assessmentId,
            startsOn: day(),
            endsOn: day(4),
            engineerIds: [id('engineer')],
          }),
        () => must(signer.id, `${path}/authorize`, { name: 'Signer' }),
        async () => {
          await must('engineer', `${path}/start`);
          for (const values of findings) written.push(await make.finding(assessmentId, values));
        },
        () => must('engineer', `${path}/submit`),
        () => must('proofreader', `${path}/review`, { approve: true }),
        () => manager.must(`${path}/close`),
      ];
      for (const step of steps.slice(0, STAGES.indexOf(stage))) await step();
      return { ...(await manager.read(path)).assessment, path, signer, assets, findings: written };
    },

    finding: async (assessmentId: string, values = {}) =>
      (
        await must('engineer', `/assessments/${assessmentId}/findings`, {
          title: unique('Finding'),
          ...('cvssVector' in values ? {} : { severity: 'high' }),
          ...values,
        })
      ).finding,

    /** Publishes a finding's present text through a status update. */
    async published(assessmentId: string, findingId: string) {
      await (await as('engineer')).post(`/findings/${findingId}/ready`);
      const { statusUpdate } = await must('engineer', `/assessments/${assessmentId}/statusupdates`, {});
      await must('engineer', `/statusupdates/${statusUpdate.id}/findings`, { findingId });
      await must('engineer', `/statusupdates/${statusUpdate.id}/end`, {});
    },

    screenshot: async (assessmentId: string) =>
      (await must('engineer', `/assessments/${assessmentId}/uploads`, fileForm('shot.png', await png()))).upload,

    /** A scan after its import has run. */
    async scan(projectId: string, content: string | Uint8Array, name = 'scan.xml') {
      const { scan } = await must('engineer', '/scans', fileForm(name, content, { projectId }));
      await portal.runJobs();
      return (await (await as('engineer')).read(`/scans/${scan.id}`)).scan;
    },
  };
  return make;
}
