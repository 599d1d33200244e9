import { addAsset, assetResource } from '../modules/assets';
import { updateRecord } from '../platform/resource/routes';
import type { World } from './world';

export async function describeAssets(world: World): Promise<void> {
  const work = world.as('customer-admin', -25);
  const targetsOfProject = (key: string): string => world.id(`${world.id(`${key}.project`)}.asset`);
  const production = { environment: 'Production', owner: 'Digital channels' };
  await updateRecord(work, assetResource, targetsOfProject('alder-web'), {
    ...production,
    name: 'Online banking site',
    criticality: 'critical',
    tags: ['customer-facing', 'pci'],
  });
  await updateRecord(work, assetResource, targetsOfProject('alder-external'), {
    ...production,
    name: 'Marketing web server',
    tags: ['customer-facing'],
  });
  await addAsset(work, world.id('alder'), {
    ...production,
    type: 'mobile-app',
    address: 'example.alder.mobile',
    name: 'Banking app',
    criticality: 'high',
    tags: ['customer-facing'],
  });
  await addAsset(work, world.id('alder'), {
    address: 'https://staging.online.alder.example',
    environment: 'Staging',
    owner: production.owner,
    criticality: 'low',
  });
}
