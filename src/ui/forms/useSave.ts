import { useRef } from 'react';
import { useUpdate, type RaRecord } from 'react-admin';
import { t } from '@contract/i18n';
import { inSentence, listOf } from '@contract/text';
import { fieldLabel } from '@contract/words/fields';
import { changesBetween } from '../../dataProvider/changes';
import { ApiFailure } from '../../dataProvider/failure';
import { keysOf } from '../../dataProvider/paths';

/**
 * Saves a form's changes to a record. If someone else has saved meanwhile, changes to different fields are merged.
 * A field that both changed is replaced only by a second save, after a warning that names it.
 */
export function useSave<Item extends RaRecord>(
  resource: string,
): (values: Partial<Item>, base: Partial<Item>) => Promise<Item> {
  const [save] = useUpdate<Item>();
  const warnedAt = useRef<unknown>(undefined);
  return async (values, base) => {
    const data = changesBetween(base, values);
    const update = (from: Partial<Item>): Promise<Item> =>
      save(
        resource,
        { id: base.id, data: data as Partial<Item>, previousData: from as Item },
        { returnPromise: true },
      ) as Promise<Item>;
    try {
      return await update(base);
    } catch (error) {
      if (!(error instanceof ApiFailure) || error.body.code !== 'stale-version') throw error;
      const current = error.body[keysOf(resource)[0]] as Item;
      const contested = Object.keys(changesBetween(base, current)).filter(
        (field) => field in changesBetween(current, data),
      );
      if (contested.length === 0 || warnedAt.current === current.version) return update(current);
      warnedAt.current = current.version;
      throw new Error(
        t(
          'Someone else changed the {contested} while you had this open. Save again to replace their change with yours.',
          { contested: listOf(contested.map((name) => inSentence(fieldLabel(name)))) },
        ),
        { cause: error },
      );
    }
  };
}
