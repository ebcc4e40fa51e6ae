import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import license from 'rollup-plugin-license';
import { globSync } from 'tinyglobby';
import { defineConfig } from 'tsdown';

const build = createHash('sha256');
for (const file of globSync(['packages/*/src/**', '!packages/{report,simulate}/**']).sort())
  build.update(readFileSync(file));

/** Writes the licence of each third-party package whose code a bundle holds. */
const notices = (file: string) => license({ thirdParty: { output: resolve('dist', file) } });

/** Node cannot load tfjs-core's inner modules, so their code is bundled. Their types stay where they are. */
const isTfjsModule = (id: string, importer = ''): boolean =>
  id.startsWith('@tensorflow/tfjs-core/dist/') && !/\.d\.m?ts$/.test(importer);

export default defineConfig([
  {
    entry: ['apps/bench/src/{index,cli,worker}.ts'],
    platform: 'node',
    target: 'node20.19',
    dts: { eager: true },
    alias: { '@tensorflow/tfjs': resolve('packages/engine/src/tfjs.ts') },
    deps: { alwaysBundle: isTfjsModule, onlyBundle: false },
    // The types of chained ops, as in x.add(y), for a fusion that is written in TypeScript.
    banner: { dts: "import '@tensorflow/tfjs-core/dist/public/chained_ops/register_all_chained_ops.js';" },
    plugins: [notices('NOTICES.txt')],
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
    plugins: [notices('page.NOTICES.txt')],
    logLevel: 'warn',
    checks: { pluginTimings: false },
  },
]);
