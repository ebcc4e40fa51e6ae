import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { globSync } from 'tinyglobby';
import { defineConfig } from 'tsdown';

const build = createHash('sha256');
for (const file of globSync(['packages/*/src/**', '!packages/{report,simulate}/**']).sort()) build.update(readFileSync(file));

export default defineConfig([
  {
    entry: ['apps/bench/src/{index,worker}.ts'],
    platform: 'node',
    target: 'node20.19',
    dts: false,
    define: { NOISEGRID_BUILD: JSON.stringify(build.digest('hex').slice(0, 12)) },
    logLevel: 'warn',
  },
]);
