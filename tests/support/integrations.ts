import { onTestFinished } from 'vitest';
import { deliverDue } from '@server/modules/integrations';
import type { TestPortal } from './portal';

export const ON_LOOPBACK = { environment: { OUTBOUND_ALLOW: '127.0.0.1/32' } };

export async function forThisTest<Service extends { close(): void }>(starting: Promise<Service>) {
  const service = await starting;
  onTestFinished(service.close);
  return service;
}

/** A customer with a test under way, and the steps that tests of integrations share. */
export async function integrating(portal: TestPortal) {
  const assessment = await portal.make.assessment();
  // The clock moves by days here, so each call gets a new sign-in.
  const callerAs = (who: string) => ({
    must: async (path: string, body?: unknown) => (await portal.as(who)).must(path, body),
    post: async (path: string, body?: unknown) => (await portal.as(who)).post(path, body),
    read: async (path: string) => (await portal.as(who)).read(path),
    delete: async (path: string) => (await portal.as(who)).delete(path),
  });
  const [customer, engineer] = [callerAs(assessment.signer.id), callerAs('engineer')];

  /** Lets this much time pass, and then a few seconds more while the portal does what is due. */
  async function settle(milliseconds = 0) {
    portal.clock.advance(milliseconds);
    for (let seconds = 0; seconds < 3; seconds += 1) {
      await portal.runJobs();
      portal.clock.advance(1000);
      await deliverDue(portal.runtime);
    }
    await portal.runJobs();
  }

  async function republish(id: string) {
    const { statusUpdate } = await engineer.must(`${assessment.path}/statusupdates`, {});
    await engineer.must(`/statusupdates/${statusUpdate.id}/findings`, { findingId: id });
    await engineer.must(`/statusupdates/${statusUpdate.id}/end`);
    await settle();
  }

  return {
    ...{ assessment, customer, engineer, callerAs, settle, republish },
    now: () => Date.parse(portal.clock.now()),
    async publish(values = {}) {
      const finding = await portal.make.finding(assessment.id, values);
      await engineer.must(`/findings/${finding.id}/ready`);
      await republish(finding.id);
      return finding;
    },
    statusOf: async ({ id }: { id: string }) => (await customer.read(`/findings/${id}`)).finding.status,
    async connect(kind: string, settings: object, more = {}, owner = customer) {
      const { integration, signingSecret } = await owner.must('/integrations', { kind, settings, ...more });
      const path = `/integrations/${integration.id}`;
      onTestFinished(async () => void (await owner.delete(path)));
      return {
        ...{ id: integration.id as string, path, signingSecret: signingSecret as string },
        show: async () => (await owner.read(path)).integration,
        log: async () => (await owner.read(`${path}/deliveries?sort=createdAt&direction=ASC`)).deliveries,
        test: async () => (await owner.post(`${path}/test`)).body,
        change: (changes: object) => owner.must(path, changes),
      };
    },
  };
}
