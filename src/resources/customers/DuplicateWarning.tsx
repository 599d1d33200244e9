import { Alert } from '@mui/material';
import { useEffect, useState, type ReactElement } from 'react';
import { useWatch } from 'react-hook-form';
import type { Customer } from '@contract/schemas/customers';
import { useRead } from '../../dataProvider/hooks';

const TYPING_PAUSE_MS = 300;

export function DuplicateWarning(): ReactElement | null {
  const [name, website] = useWatch<Customer, ['name', 'website']>({ name: ['name', 'website'] });
  const [asked, setAsked] = useState<{ name?: string; website?: string }>({});
  useEffect(() => {
    const timer = setTimeout(() => setAsked({ name, website }), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [name, website]);
  const enabled = Boolean(asked.name || asked.website);
  const warnings = useRead('GET /customers/duplicates', { query: asked, enabled }).data?.warnings ?? [];
  return warnings.length > 0 ? <Alert severity="warning">{warnings.join(' ')}</Alert> : null;
}
