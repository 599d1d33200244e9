import Fastify from 'fastify';
import pg from 'pg';

// The least that any server could do for a list: the same 25 rows and their count, from the same database.

const pool = new pg.Pool({ connectionString: process.env.DATABASE_URL });
const app = Fastify();
app.post<{ Body: { table: string; where: string; order: string } }>('/', async ({ body: { table, where, order } }) => ({
  rows: (await pool.query(`select * from ${table} where ${where} order by ${order} limit 25`)).rows as unknown[],
  count: (await pool.query(`select count(*) from ${table} where ${where}`)).rows[0] as unknown,
}));
process.send?.(await app.listen({ host: '127.0.0.1', port: 0 }));
