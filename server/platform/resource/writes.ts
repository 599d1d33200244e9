import { t } from '@contract/i18n';
import { changesSchema, writableBy, writersOf } from '@contract/resource/writes';
import { actsAs } from '@contract/roles';
import { listOf } from '@contract/text';
import type { Actor } from '../actor';
import { ApiError } from '../errors';
import { parseInput } from '../validation';
import type { AnyDeclaration } from './fields';

type Changes = Record<string, unknown> & { version?: number };

/** A field that is another role's to write is 403; one that is nobody's is 400. */
export function changesParser(
  declaration: AnyDeclaration,
  actor: Actor,
  required: readonly string[] = [],
): (body: unknown) => Changes {
  const writers = writersOf(declaration);
  const schema = changesSchema(
    declaration,
    required,
    writers.filter((role) => actsAs(actor, role)),
  );
  const anyones = writableBy(declaration, writers);
  return (body) => {
    const refused = Object.keys(body ?? {}).filter((name) => Object.hasOwn(anyones, name) && !(name in schema.shape));
    if (refused.length > 0) {
      const fields = Object.fromEntries(refused.map((name) => [name, t('Your role cannot change this.')]));
      throw new ApiError(403, 'forbidden', t('Your role cannot change {refused}.', { refused: listOf(refused) }), {
        fields,
      });
    }
    return parseInput(schema, body ?? {});
  };
}

export const parseChanges = (
  declaration: AnyDeclaration,
  actor: Actor,
  body: unknown,
  required?: readonly string[],
): Changes => changesParser(declaration, actor, required)(body);
