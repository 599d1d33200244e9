import { defineConfig, type TestProjectConfiguration } from 'vitest/config';

const OPERATIONS: TestProjectConfiguration = {
  extends: true,
  test: { name: 'ops', include: ['tests/ops/*.test.ts'], testTimeout: 240_000 },
};

export default defineConfig(({ mode }) => {
  // `--mode postgres` runs the API tests on a PostgreSQL server that they start themselves.
  // Each project reads this file again, without the mode, and must not undo the choice.
  if (mode === 'postgres') process.env.TEST_DATABASE = 'server';
  if (mode === 'fuzz') {
    process.env.FUZZ_TIMES ??= '25';
    process.env.FUZZ_SEED ??= String(Date.now() % 1e9);
  }
  return {
    resolve: { tsconfigPaths: true },
    test: {
      // Roomy, since several suites may share two cores.
      testTimeout: 180_000 * Number(process.env.FUZZ_TIMES ?? 1),
      hookTimeout: 180_000,
      expect: { poll: { timeout: 40_000 } },
      maxWorkers: Number(process.env.TEST_WORKERS ?? 2),
      // These need the built portal and other programs, so `npm test` leaves them out.
      projects:
        mode === 'ops'
          ? [OPERATIONS]
          : [
              { extends: true, test: { name: 'unit', include: ['tests/unit/**/*.test.ts'], isolate: false } },
              {
                extends: true,
                test: {
                  name: 'api',
                  include: ['tests/api/**/*.test.ts'],
                  isolate: false,
                  globalSetup: 'tests/support/template.ts',
                },
              },
              { extends: true, test: { name: 'ui', include: ['tests/ui/**/*.test.tsx'], environment: 'jsdom' } },
            ],
    },
  };
});
