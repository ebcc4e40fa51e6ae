import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { globSync } from 'tinyglobby';
import { defineConfig } from 'tsdown';

const build = createHash('sha256');
for (const file of globSync(['packages/*/src/**', '!packages/{report,simulate}/**']).sort())
  build.update(readFileSync(file));

export default defineConfig([
  {
    entry: ['apps/bench/src/{index,cli,worker}.ts'],
    platform: 'node',
    target: 'node20.19',
    dts: { eager: true },
    define: { NOISEGRID_BUILD: JSON.stringify(build.digest('hex').slice(0, 12)) },
    logLevel: 'warn',
    checks: { pluginTimings: false },
  },
  {
    entry: { page: 'packages/report/src/page/main.ts' },
    platform: 'browser',
    format: 'iife',
    target: 'es2023',
    minify: true,
    dts: false,
    deps: { alwaysBundle: [/./], onlyBundle: false },
    logLevel: 'warn',
    checks: { pluginTimings: false },
  },
]);
