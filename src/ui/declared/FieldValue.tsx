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
