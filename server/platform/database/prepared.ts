import type pg from 'pg';

const SEEN_BEFORE_PREPARING = 3;
const MOST_PREPARED = 150;
const MOST_COUNTED = 2000;

/**
 * Returns a function that makes a connection prepare the reads that keep coming. Planning a list's subqueries takes
 * PostgreSQL longer than running them.
 */
export function preparing(): (connection: pg.PoolClient) => void {
  const counts = new Map<string, number>();
  return (connection) => {
    const names = new Map<string, string>();
    const query = connection.query.bind(connection) as (...args: unknown[]) => unknown;

    function nameOf(text: string): string | undefined {
      if (names.has(text)) return names.get(text);
      // A search is planned well only with its pattern in sight.
      if (!text.startsWith('select ') || text.includes(' like ') || names.size >= MOST_PREPARED) return undefined;
      if (counts.size >= MOST_COUNTED) counts.clear();
      counts.set(text, (counts.get(text) ?? 0) + 1);
      if ((counts.get(text) ?? 0) >= SEEN_BEFORE_PREPARING) names.set(text, `read${names.size}`);
      return names.get(text);
    }

    connection.query = ((statement: string | pg.QueryConfig, ...rest: unknown[]) =>
      query(
        typeof statement === 'string' ? statement : { ...statement, name: nameOf(statement.text) },
        ...rest,
      )) as never;
  };
}
