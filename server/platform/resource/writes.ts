import { z } from 'zod';
import { actsAs, type Role } from '@contract/roles';
import { Version } from '@contract/schemas/common';
import { listOf } from '@contract/text';
import type { Actor } from '../actor';
import { ApiError } from '../errors';
import { parseInput } from '../validation';
import type { AnyDeclaration } from './fields';

export function writersOf({ writes = {} }: AnyDeclaration): Role[] {
  return Object.keys(writes) as Role[];
}

/** The fields that these roles may write, between them. */
function writableBy({ writes = {} }: AnyDeclaration, roles: Role[]): z.ZodRawShape {
  return Object.assign({}, ...roles.map((role) => writes[role]?.shape)) as z.ZodRawShape;
}

export function changesSchema(
  declaration: AnyDeclaration,
  required: string[],
  roles = writersOf(declaration),
): z.ZodObject {
  const fields = Object.entries(writableBy(declaration, roles)).map(([name, type]) => [
    name,
    required.includes(name) ? type : z.optional(type),
  ]);
  return z.strictObject({ ...(Object.fromEntries(fields) as z.ZodRawShape), version: Version });
}

/** A field that is another role's to write is 403; one that is nobody's is 400. */
export function parseChanges(
  declaration: AnyDeclaration,
  actor: Actor,
  body: unknown,
  required: string[] = [],
): Record<string, unknown> & { version?: number } {
  const writers = writersOf(declaration);
  const schema = changesSchema(
    declaration,
    required,
    writers.filter((role) => actsAs(actor, role)),
  );
  const anyones = writableBy(declaration, writers);
  const refused = Object.keys(body ?? {}).filter((name) => Object.hasOwn(anyones, name) && !(name in schema.shape));
  if (refused.length > 0) {
    const fields = Object.fromEntries(refused.map((name) => [name, 'Your role cannot change this.']));
    throw new ApiError(403, 'forbidden', `Your role cannot change ${listOf(refused)}.`, { fields });
  }
  return parseInput(schema, body ?? {});
}
