import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import license from 'rollup-plugin-license';
import { globSync } from 'tinyglobby';
import { defineConfig, type Rolldown } from 'tsdown';

const build = createHash('sha256');
for (const file of globSync(['packages/*/src/**', '!packages/{report,simulate}/**']).sort())
  build.update(readFileSync(file));

/** Writes the licence of each third-party package whose code a bundle holds. */
const notices = (file: string) => license({ thirdParty: { output: resolve('dist', file) } });

const isTypes = (file = ''): boolean => /\.d\.m?ts$/.test(file);

/**
 * Node cannot load tfjs-core's inner modules, and takes long over the many of these others, so their code is bundled.
 * Their types stay where they are.
 */
const isBundled = (id: string, importer?: string): boolean =>
  /^(@tensorflow\/tfjs-core\/dist\/|@exodus\/bytes\/|(zod|yaml)$)/.test(id) && !isTypes(importer);

/** Of @tensorflow/tfjs, the engine needs only the gradients. A user's fusion gets `tfjs.ts`. */
const smallerTfjs: Rolldown.Plugin = {
  name: 'smaller-tfjs',
  resolveId: {
    order: 'pre',
    filter: { id: /^@tensorflow\/tfjs$/ },
    handler(_, importer = '') {
      if (!/packages.engine/.test(importer)) return resolve('packages/engine/src/tfjs.ts');
      return this.resolve('@tensorflow/tfjs-core/dist/register_all_gradients.js', importer);
    },
  },
};

/** The first copy of tfjs's engine to load is the one that all share. It must be the core's, whose tensors are complete. */
const coreFirst: Rolldown.Plugin = {
  name: 'core-first',
  transform: {
    filter: { id: /tfjs-core.dist.engine\.js$/ },
    handler: (code) => `import '@tensorflow/tfjs-core';\n${code}`,
  },
};

const COMMON_JS = /^(@tensorflow\/tfjs-(core|backend-cpu)|jstat|papaparse|proper-lockfile)$/;
const REQUIRED = '\0require:';

/** To `import` CommonJS, Node first scans it for its exports, which takes longer than running it. `require` does not. */
const requireCommonJs: Rolldown.Plugin = {
  name: 'require-common-js',
  resolveId: {
    order: 'pre',
    filter: { id: COMMON_JS },
    handler(id, importer, { kind }) {
      // tfjs.ts passes on the core's exports, so it needs their names.
      const staysImport = isTypes(importer) || importer?.endsWith('tfjs.ts');
      return staysImport || kind === 'require-call' ? null : REQUIRED + id;
    },
  },
  load(id) {
    if (!id.startsWith(REQUIRED)) return null;
    return `module.exports = require(${JSON.stringify(id.slice(REQUIRED.length))});`;
  },
};

/** Our modules do nothing as they load, so a worker can leave out those that it does not use. */
const hasSideEffects = (id: string): boolean | undefined =>
  /packages.\w+.src/.test(id) && !/packages.engine|tfjs\.ts$/.test(id) ? false : undefined;

export default defineConfig([
  {
    entry: ['apps/bench/src/{index,cli,worker}.ts'],
    platform: 'node',
    target: 'node20.19',
    dts: { eager: true },
    treeshake: { moduleSideEffects: hasSideEffects },
    deps: { alwaysBundle: isBundled, onlyBundle: false },
    // The types of chained ops, as in x.add(y), for a fusion that is written in TypeScript.
    banner: { dts: "import '@tensorflow/tfjs-core/dist/public/chained_ops/register_all_chained_ops.js';" },
    plugins: [smallerTfjs, coreFirst, requireCommonJs, notices('NOTICES.txt')],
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
