import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { summaryOf } from '../apps/bench/test/cli.ts';
import { fixture, folderWith } from '../fixtures/files.ts';

const ROOT = fixture('..');

/** Folders that hold other versions of Node. */
const NODES = [dirname(process.execPath), ...(process.env.NOISEGRID_NODES?.split(delimiter) ?? [])];

const USER = `import { countWordErrors, sweep, wordErrorRate, type Fusion, type SweepResult } from 'noisegrid';
export const later = (): Promise<SweepResult> => sweep({ corpus: { utterances: 'talk.csv' } }, { wer: '0:0.5:0.1' });
// @ts-expect-error A fusion needs both of its functions.
export const fusion: Fusion = {};
console.log(wordErrorRate(countWordErrors(['a', 'b'], ['a'])));
`;

/** Runs a command as a user would, without the settings that our package manager hands down. */
function run(cwd, node, command, ...args) {
  const env = Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^(npm_(?!config_(registry|userconfig))|pnpm_|NODE_PATH)/i.test(name),
    ),
  );
  return execFileSync(command, args, {
    cwd,
    encoding: 'utf8',
    stdio: 'pipe',
    env: { ...env, PATH: `${node}${delimiter}${process.env.PATH}` },
  });
}

function installed(source, node) {
  const cwd = folderWith({ 'package.json': '{ "type": "module" }', 'user.ts': USER });
  run(cwd, node, 'npm', 'install', source, '@types/node@20');
  return cwd;
}

function runtimeOfDemo(cwd, node) {
  const out = folderWith();
  run(
    cwd,
    node,
    'npx',
    'noisegrid',
    'demo',
    '--out',
    out,
    '--models',
    'late',
    '--training',
    'clean',
    '--wer',
    '0,0.2',
    '--snr',
    'clean,10',
  );
  return existsSync(join(out, 'report.html')) && summaryOf(out).versions.engine;
}

function outputOfTypedImport(cwd, node) {
  run(
    cwd,
    node,
    join(ROOT, 'node_modules/.bin/tsc'),
    '--strict',
    '--skipLibCheck',
    '--module',
    'nodenext',
    '--types',
    'node',
    'user.ts',
  );
  return run(cwd, node, 'node', 'user.js');
}

test(
  'the packed tarball runs the demo on the native runtime, and imports with types, on each Node',
  { timeout: 500_000 },
  () => {
    const packed = folderWith();
    run(
      ROOT,
      NODES[0],
      join(ROOT, 'node_modules/.bin/pnpm'),
      'pack',
      '--config.ignore-scripts=true',
      '--pack-destination',
      packed,
    );
    const cwd = installed(join(packed, readdirSync(packed)[0]), NODES.at(-1));
    expect(NODES.map((node) => [runtimeOfDemo(cwd, node), outputOfTypedImport(cwd, node)])).toEqual(
      NODES.map(() => [expect.stringMatching(/^onnxruntime-node/), '0.5\n']),
    );
  },
);

test('so does an install from a git URL', { timeout: 500_000 }, () => {
  const cwd = installed(`git+file://${ROOT}`, NODES[0]);
  expect([runtimeOfDemo(cwd, NODES[0]), outputOfTypedImport(cwd, NODES[0])]).toEqual([
    expect.stringMatching(/^onnxruntime-node/),
    '0.5\n',
  ]);
});
