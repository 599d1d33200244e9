import { z } from 'zod';
import type { Role } from '../roles';
import { Version } from '../schemas/common';
import type { RecordsSpec } from './spec';

export function writersOf({ writes = {} }: RecordsSpec): Role[] {
  return Object.keys(writes) as Role[];
}

/** The fields that these roles may write, between them. */
export function writableBy({ writes = {} }: RecordsSpec, roles: Role[]): z.ZodRawShape {
  return Object.assign({}, ...roles.map((role) => writes[role]?.shape)) as z.ZodRawShape;
}

export function changesSchema(spec: RecordsSpec, required: readonly string[], roles = writersOf(spec)): z.ZodObject {
  const fields = Object.entries(writableBy(spec, roles)).map(([name, type]) => [
    name,
    required.includes(name) ? type : z.optional(type),
  ]);
  return z.strictObject({ ...(Object.fromEntries(fields) as z.ZodRawShape), version: Version });
}
