import { listCalls } from '@contract/calls/lists';
import { fieldsOf } from '@contract/resource/fields';
import { withoutDirection } from '@contract/resource/list-query';
import { actsAs, ROLES } from '@contract/roles';
import { read, type Route } from '../http/route';
import { cellInputs } from './bulk';
import { readerFields } from './fields';
import type { Resource } from './resource';

export function columnsRoute(lists: Map<string, Resource>): Route {
  return read(listCalls['GET /columns'], { roles: ROLES }, ({ context: { actor }, query }) => {
    const declaration = lists.get(query.resource)?.declaration;
    if (!declaration || !actsAs(actor, ...declaration.readers)) return { columns: [] };
    const { exported, sort } = declaration;
    const inputs = cellInputs(declaration, actor);
    const fields = fieldsOf(readerFields(declaration, actor).view.shape).filter(
      ({ name, kind }) => kind !== 'long-text' && (!exported || exported.includes(name)),
    );
    return {
      columns: fields.map((field) => ({
        ...field,
        isSortable: ['createdAt', ...sort.map(withoutDirection)].includes(field.name),
        input: inputs.find(({ name }) => name === field.name)?.type,
      })),
    };
  });
}
