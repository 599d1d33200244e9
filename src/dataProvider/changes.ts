/** The fields of `after` that differ from `before`. An input reports emptied text as null, which the API spells ''. */
export function changesBetween(before: object, after: object): Record<string, unknown> {
  const changes = Object.entries(after).flatMap(([name, typed]): [string, unknown][] => {
    const old: unknown = Reflect.get(before, name);
    const value: unknown = typed === null && old === '' ? '' : typed;
    return value === undefined || JSON.stringify(value) === JSON.stringify(old) ? [] : [[name, value]];
  });
  return Object.fromEntries(changes);
}
