import { Alert } from '@mui/material';
import { useEffect, useState, type ReactElement } from 'react';
import { useWatch } from 'react-hook-form';
import type { Customer } from '@contract/schemas/customers';
import { useRead } from '../../dataProvider/hooks';
import { listQuery } from '../../dataProvider/lists';

const TYPING_PAUSE_MS = 300;

export function DuplicateWarning(): ReactElement | null {
  const [name, website] = useWatch<Customer, ['name', 'website']>({ name: ['name', 'website'] });
  const typed = String(listQuery({ filter: { name, website } }));
  const [asked, setAsked] = useState('');
  useEffect(() => {
    const timer = setTimeout(() => setAsked(typed), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  const warnings = useRead<{ warnings: string[] }>(`customers/duplicates?${asked}`, asked !== '').data?.warnings ?? [];
  return warnings.length > 0 ? <Alert severity="warning">{warnings.join(' ')}</Alert> : null;
}
