import { expect, test } from 'vitest';
import { embeddedDatabase, startPglite } from '@server/platform/database/embedded';

test('the embedded database vacuums the tables that have changed, and leaves the others alone', async () => {
  const database = await embeddedDatabase(await startPglite({}));
  const vacuums = async () => {
    await database.upkeep();
    const { rows } = await database.executeSql(
      'select relname, vacuum_count::int as times, n_dead_tup::int as dead from pg_stat_user_tables order by 1',
    );
    return rows;
  };
  await database.executeSql(`create table busy as select generate_series(1, 1000) as n;
    create table quiet as select generate_series(1, 1000) as n`);
  await vacuums();
  await database.executeSql('delete from busy where n > 500; delete from quiet where n = 1');
  expect(await vacuums()).toEqual([
    { relname: 'busy', times: 2, dead: 0 },
    { relname: 'quiet', times: 1, dead: 1 },
  ]);
  await database.close();
});
