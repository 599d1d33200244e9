import type { ReactElement } from 'react';
import { t } from '@contract/i18n';
import { useAll } from '../../dataProvider/hooks';
import { useActsAs } from '../../state/session';
import { ChoiceFilter } from '../../ui/lists/ChoiceFilter';

/** For staff who see every partner's records. */
export function VendorFilter({ source }: { source: string }): ReactElement | null {
  const enabled = useActsAs()('sales', 'manager');
  const partners = useAll('partners', {}, { enabled }).data ?? [];
  return partners.length > 1 ? <ChoiceFilter label={t('Partner')} source={source} choices={partners} /> : null;
}
