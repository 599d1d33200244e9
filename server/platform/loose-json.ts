// In another tool's JSON a field may be missing, null or of any type, and must then read as empty.

export function at(value: unknown, ...keys: (string | number)[]): unknown {
  return keys.reduce<unknown>(
    (inner, key) =>
      typeof inner === 'object' && inner !== null && Object.hasOwn(inner, key) ? Reflect.get(inner, key) : undefined,
    value,
  );
}
export function textAt(value: unknown, ...keys: (string | number)[]): string {
  const found = at(value, ...keys);
  return typeof found === 'string' || typeof found === 'number' ? String(found).trim() : '';
}
export function listAt(value: unknown, ...keys: (string | number)[]): unknown[] {
  return [at(value, ...keys) ?? []].flat();
}
export const textsAt = (value: unknown, ...keys: string[]): string[] =>
  listAt(value, ...keys)
    .map((each) => textAt(each))
    .filter(Boolean);
