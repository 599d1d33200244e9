import { expect } from 'vitest';
import { fileForm } from './client';
import { pdfText } from './documents';
import { png } from './factories';
import type { demoClients, HttpClient } from './http';
import { nessusFile } from './scans';

/** Takes an engagement from quote to delivered report, for the demo's customer. */
export async function runMainJob(as: ReturnType<typeof demoClients>) {
  const [seller, customer, sales, manager, engineer, proofreader] = (await Promise.all(
    ['vendor-admin', 'customer-admin', 'sales', 'manager', 'engineer', 'proofreader'].map(as),
  )) as [HttpClient, HttpClient, HttpClient, HttpClient, HttpClient, HttpClient];
  const patience = { timeout: 90_000, interval: 250 };
  const day = (offset: number) => new Date(Date.now() + offset * 86_400_000).toISOString().slice(0, 10);

  const { company } = await customer.get('/app/session');
  const [service] = (await seller.get('/services?q=Web application')).services;
  const [roles, pages] = (await seller.get(`/services/${service.id}/questions`)).questions;
  const [plan] = (await seller.get('/plans?q=Single test')).plans;
  const lines = [{ serviceId: service.id, answers: { [roles.id]: 2, [pages.id]: 25 } }];
  const { quote } = await seller.post(`/customers/${company.id}/quotes`, { planId: plan.id, lines });
  await seller.post(`/quotes/${quote.id}/send`);
  await customer.post(`/quotes/${quote.id}/accept`);
  const projectId = (await sales.post(`/quotes/${quote.id}/subscription`)).subscription.projects[0].id;

  await manager.post(`/projects/${projectId}/scope`, { targets: ['shop.example.com'] });
  const [{ id: assessmentId }] = (await manager.get(`/assessments?projectId=${projectId}`)).assessments;
  const path = `/assessments/${assessmentId}`;
  const engineerIds = [(await engineer.get('/app/session')).user.id];
  await manager.post(`/projects/${projectId}/schedule`, {
    assessmentId,
    startsOn: day(-1),
    endsOn: day(3),
    engineerIds,
  });
  await customer.post(`${path}/authorize`, { name: 'Signer' });
  await engineer.post(`${path}/start`);

  const { scan } = await engineer.post(
    '/scans',
    fileForm('scan.nessus', nessusFile({ 'shop.example.com': [7] }), { projectId }),
  );
  await expect.poll(async () => (await engineer.get(`/scans/${scan.id}`)).scan.status, patience).toBe('done');
  const observationIds = (await engineer.get(`/scans/${scan.id}/observations`)).observations.map(({ id }: any) => id);
  await engineer.post(`/scans/${scan.id}/promote`, { assessmentId, observationIds });
  const { upload } = await engineer.post(`${path}/uploads`, fileForm('shot.png', await png()));
  const written = { title: 'Orders are readable by anyone', severity: 'high', description: 'It leeks every ordre.' };
  await engineer.post(`${path}/findings`, { ...written, evidence: `![The order](${upload.url})` });
  expect((await engineer.get(`${path}/checks`)).checks).not.toHaveLength(0);
  await engineer.post(`${path}/submit`);
  await proofreader.post(`${path}/review`, { approve: true });

  expect((await customer.get(`/findings?projectId=${projectId}`)).count).toBe(2);
  const finalPdf = async () =>
    (await customer.get(`${path}/reports`)).reports.find(
      ({ format, status }: any) => format === 'pdf' && status === 'done',
    );
  await expect.poll(finalPdf, patience).toBeDefined();
  const text = await pdfText(await customer.download((await finalPdf()).url));
  expect(text).toContain(written.title);
  expect(text).toContain('The order');
}
