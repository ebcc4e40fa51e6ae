import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['**/test/**/*.test.ts'],
    setupFiles: [fileURLToPath(new URL('vitest.setup.ts', import.meta.url))],
    globalSetup: [fileURLToPath(new URL('vitest.global.ts', import.meta.url))],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    isolate: false,
  },
});
