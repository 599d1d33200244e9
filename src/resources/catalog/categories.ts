import { t } from '@contract/i18n';
import type { Service } from '@contract/schemas/catalog';

/** Each category with its services, in the order of their first. */
export function byCategory(services: Service[]): [string, Service[]][] {
  const categoryOf = ({ category }: Service): string => category ?? t('Other');
  return [...new Set(services.map(categoryOf))].map((name) => [
    name,
    services.filter((each) => categoryOf(each) === name),
  ]);
}
