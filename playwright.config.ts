import { defineConfig } from '@playwright/test';
import { findProgram } from './tests/support/programs';

export default defineConfig({
  testDir: 'tests/e2e',
  timeout: 480_000,
  expect: { timeout: 40_000 },
  workers: 1,
  reporter: 'list',
  use: {
    actionTimeout: 40_000,
    viewport: { width: 1440, height: 900 },
    contextOptions: { reducedMotion: 'reduce' },
    screenshot: 'only-on-failure',
    launchOptions: {
      // The headless shell is the lightest.
      executablePath:
        process.env.CHROMIUM ?? findProgram('chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'),
      args: [
        '--disable-background-networking',
        '--disable-component-update',
        '--disable-sync',
        '--disable-quic',
        '--disable-gpu',
      ],
    },
  },
});
