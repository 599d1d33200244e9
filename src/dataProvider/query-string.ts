type Plain = string | number | boolean;
export type QueryValue = Plain | readonly Plain[] | null | undefined;

/** A list is the name repeated, and what is empty is left out. */
export function queryString(values: Record<string, QueryValue>): string {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(values)) {
    for (const each of [value ?? []].flat()) if (each !== '') query.append(name, String(each));
  }
  return String(query);
}
