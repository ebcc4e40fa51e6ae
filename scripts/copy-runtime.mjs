// Puts onnxruntime-node's code and binaries into runtime/, which ships in the package. As a dependency, its install
// script would fetch CUDA libraries from outside the registry, and fail the whole install where it cannot.
import { copyFileSync, linkSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { globSync } from 'tinyglobby';

const require = createRequire(import.meta.url);
const source = dirname(require.resolve('onnxruntime-node/package.json'));
const { name, version, license, repository } = require('onnxruntime-node/package.json');

rmSync('runtime', { recursive: true, force: true });
for (const file of globSync(['dist/*.js', 'bin/**', 'LICENSE*'], {
  cwd: source,
  ignore: ['**/*{cuda,tensorrt}*'],
})) {
  mkdirSync(dirname(join('runtime', file)), { recursive: true });
  try {
    linkSync(join(source, file), join('runtime', file));
  } catch {
    copyFileSync(join(source, file), join('runtime', file));
  }
}
const description = `${name} ${version}, copyright Microsoft Corporation, unchanged`;
writeFileSync(
  'runtime/package.json',
  JSON.stringify({ type: 'commonjs', private: true, description, license, repository }),
);
