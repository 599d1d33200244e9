import type { ReactElement } from 'react';
import { useSearchParams } from 'react-router-dom';
import { SELLERS } from '@contract/roles';
import { useActsAs } from '../../state/session';
import { NotAllowed } from '../../ui/NotFound';
import { QuoteBuilder } from './QuoteBuilder';

export default function NewQuote(): ReactElement {
  const [query] = useSearchParams();
  return useActsAs()(...SELLERS) ? <QuoteBuilder customerId={query.get('customerId') ?? undefined} /> : <NotAllowed />;
}
