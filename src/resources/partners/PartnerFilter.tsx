import type { ReactElement } from 'react';
import type { Vendor } from '@contract/schemas/vendors';
import { useAll } from '../../dataProvider/hooks';
import { useActsAs } from '../../state/session';
import { ChoiceFilter } from '../../ui/lists/ChoiceFilter';

/** For staff who see every partner's records. */
export function PartnerFilter({ source }: { source: string }): ReactElement | null {
  const enabled = useActsAs()('sales', 'manager');
  const partners = useAll<Vendor>('partners', {}, { enabled }).data ?? [];
  return partners.length > 1 ? <ChoiceFilter label="Partner" source={source} choices={partners} /> : null;
}
