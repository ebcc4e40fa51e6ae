import { execFileSync } from 'node:child_process';
import { existsSync, lstatSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { summaryOf } from '../apps/bench/test/cli.ts';
import { fixture, folderWith, readCsv } from '../fixtures/files.ts';

const ROOT = fixture('..');

/** Folders that hold other versions of Node. */
const NODES = [dirname(process.execPath), ...(process.env.NOISEGRID_NODES?.split(delimiter) ?? [])];

const USER = `import { countWordErrors, sweep, wordErrorRate, type Fusion, type SweepResult } from 'noisegrid';
export const later = (): Promise<SweepResult> => sweep({ corpus: { utterances: 'talk.csv' } }, { wer: '0:0.5:0.1' });
// @ts-expect-error A fusion needs both of its functions.
export const fusion: Fusion = {};
export const branch: Fusion['branch'] = ({ features }) => [features.square()];
// @ts-expect-error Tensors have their own types.
export const wrong: Fusion['branch'] = ({ features }) => [features.squared()];
console.log(wordErrorRate(countWordErrors(['a', 'b'], ['a'])));
`;

/** A fusion that uses chained ops, their gradients, and a part of tfjs that is not in its core. */
const FUSION = `export default (tf) => ({
  branch: ({ modality, features }, layers) => [
    tf.layers.activation({ activation: 'tanh' }).apply(layers.dense(modality, features, 8)).square(),
  ],
  join: (branches, layers) => layers.dense('output', branches.flat().reduce((a, b) => a.add(b)), layers.classes),
});`;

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
  const cwd = folderWith({ 'package.json': '{ "type": "module" }', 'user.ts': USER, 'mine.mjs': FUSION });
  run(cwd, node, 'npm', 'install', source, '@types/node@20');
  run(cwd, node, 'npx', 'noisegrid', 'simulate', 'class', '--pairs', '5', '--utterances', '150');
  return cwd;
}

/** The size of the installed files, in MiB. */
function sizeOfInstall(cwd) {
  const files = globSync('node_modules/**', { cwd, dot: true, absolute: true });
  return files.reduce((sum, file) => sum + lstatSync(file).size, 0) / 2 ** 20;
}

const inPackage = (cwd, path) => join(cwd, 'node_modules/noisegrid', path);

const binaries = (cwd, pattern) =>
  globSync(`*/*/${pattern}`, { cwd: inPackage(cwd, 'runtime/bin/napi-v6') }).sort();

const platforms = (cwd) => binaries(cwd, '*.node').map(dirname);

function expectNotices(cwd) {
  const text = (path) => readFileSync(inPackage(cwd, path), 'utf8');
  expect(text('notices/onnxruntime/LICENSE')).toMatch(/Microsoft Corporation\s+Permission is hereby granted/);
  expect(text('notices/onnxruntime/ThirdPartyNotices.txt')).toMatch(/protobuf/);
  expect(text('notices/tfjs/LICENSE')).toMatch(/Apache License/);
  expect(text('dist/page.NOTICES.txt')).toMatch(/@observablehq\/plot[^]*Permission to use/);
  // A newly bundled package may need its licence in notices/, and a new runtime has new notices.
  expect(
    text('dist/NOTICES.txt')
      .match(/(?<=^Name: ).*/gm)
      .sort(),
  ).toEqual(['@exodus/bytes', '@tensorflow/tfjs-core', '@tensorflow/tfjs-layers', 'yaml', 'zod']);
  expect(text('notices/README.md')).toContain(
    `ONNX Runtime ${/\d[\d.]+/.exec(text('runtime/package.json'))[0]}`,
  );
}

function modelsOfOwnFusion(cwd, node) {
  const flags = ['--out', 'run', '--wer', '0', '--training', 'clean'];
  const study = parse(readFileSync(join(cwd, 'class/study.yaml'), 'utf8'));
  writeFileSync(
    join(cwd, 'class/mine.yaml'),
    stringify({ ...study, fusions: { mine: '../mine.mjs' }, models: ['mine'] }),
  );
  run(cwd, node, 'npx', 'noisegrid', 'sweep', 'class/mine.yaml', '--snr', 'clean', ...flags);
  return readCsv(join(cwd, 'run/results.csv')).map(({ model }) => model);
}

function runtimeOfSweep(cwd, node) {
  const out = folderWith();
  const flags = '--models late --training clean --wer 0,0.2 --snr clean,10'.split(' ');
  run(cwd, node, 'npx', 'noisegrid', 'sweep', 'class/study.yaml', '--out', out, ...flags);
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

test('the packed tarball runs a sweep on the native runtime, and imports with types, on each Node', () => {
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
  expect(NODES.map((node) => [runtimeOfSweep(cwd, node), outputOfTypedImport(cwd, node)])).toEqual(
    NODES.map(() => [expect.stringMatching(/^onnxruntime-node/), '0.5\n']),
  );
  expect(sizeOfInstall(cwd)).toBeLessThan(370);
  expectNotices(cwd);
  expect(platforms(cwd)).toEqual(['darwin/arm64', 'linux/arm64', 'linux/x64', 'win32/arm64', 'win32/x64']);
  expect(binaries(cwd, '*.dylib')).toEqual(['darwin/arm64/libonnxruntime.1.dylib']);
  expect(modelsOfOwnFusion(cwd, NODES[0])).toContain('mine');

  // As on an Intel Mac, which has no native runtime.
  rmSync(inPackage(cwd, 'runtime/bin'), { recursive: true });
  expect(runtimeOfSweep(cwd, NODES[0])).toMatch(/^onnxruntime-web/);
});

test('so does an install from a git URL, which holds only its own platform', () => {
  const cwd = installed(`git+file://${ROOT}`, NODES[0]);
  expect([runtimeOfSweep(cwd, NODES[0]), outputOfTypedImport(cwd, NODES[0])]).toEqual([
    expect.stringMatching(/^onnxruntime-node/),
    '0.5\n',
  ]);
  expect(sizeOfInstall(cwd)).toBeLessThan(190);
  expectNotices(cwd);
  expect(platforms(cwd)).toEqual([`${process.platform}/${process.arch}`]);
});
