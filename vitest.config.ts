import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const isChecking = Boolean(process.env.NOISEGRID_CHECKS);
const timeout = isChecking ? 500_000 : 180_000 * Number(process.env.NOISEGRID_TEST_SCALE ?? 1);

export default defineConfig({
  // Each package runs only the tests in its own folder. With one root they share what has been compiled.
  root: fileURLToPath(new URL('.', import.meta.url)),
  test: {
    dir: process.cwd(),
    experimental: { fsModuleCache: true },
    include: [isChecking ? 'checks/*.check.ts' : '**/test/**/*.test.ts'],
    alias: [
      {
        find: /^@noisegrid\/(\w+)$/,
        replacement: fileURLToPath(new URL('packages/$1/src/index.ts', import.meta.url)),
      },
    ],
    setupFiles: [fileURLToPath(new URL('vitest.setup.ts', import.meta.url))],
    globalSetup: [fileURLToPath(new URL('vitest.global.ts', import.meta.url))],
    testTimeout: timeout,
    hookTimeout: timeout,
    isolate: false,
  },
});
