import { defineConfig } from 'drizzle-kit';

export default defineConfig({
  dialect: 'postgresql',
  casing: 'snake_case',
  schema: [
    './server/schema/*.ts',
    './server/platform/{audit,kept-replies,history/changes,mail/queued,spreadsheets/running}.ts',
  ],
  out: './server/schema/migrations',
});
