import { Box } from '@mui/material';
import type { ReactNode } from 'react';
import type { Field } from '@contract/resource/fields';
import type { Reference } from '@contract/schemas/common';
import { resourceOf } from '../../dataProvider/paths';
import { RecordLink } from '../RecordLink';
import { plainValue } from '../plainValue';
import type { Declared, Row } from './declared';

export function valueOf({ values }: Declared, field: Field, record: Row): ReactNode {
  const Replacement = values?.[field.name];
  if (Replacement) return <Replacement record={record} />;
  const to = field.kind === 'reference' && (record[field.name] as Reference | null);
  return to ? <RecordLink resource={resourceOf(`${field.name}s`)} to={to} /> : plainValue(field, record);
}

/** In a narrow column a phone number stays on one line, and a mail address may break before its @. */
export function cellOf(declared: Declared, field: Field, record: Row): ReactNode {
  const value = valueOf(declared, field, record);
  if (typeof value !== 'string') return value;
  if (/^\+?[\d ()/.-]{1,20}$/.test(value)) return <Box sx={{ whiteSpace: 'nowrap' }}>{value}</Box>;
  const at = value.indexOf('@');
  if (at < 1) return value;
  return (
    <>
      {value.slice(0, at)}
      <wbr />
      {value.slice(at)}
    </>
  );
}
