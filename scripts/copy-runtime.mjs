// Puts ONNX Runtime's code and binaries into runtime/, which ships in the package. As dependencies, onnxruntime-node would
// fetch CUDA libraries from outside the registry and fail the install where it cannot, and onnxruntime-web is ten times
// the size of the one build that Node runs.
import {
  copyFileSync,
  linkSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { globSync } from 'tinyglobby';

function copy(name, patterns, folder) {
  const source = join('node_modules', name);
  // The macOS library comes twice: the binding loads libonnxruntime.1.dylib, and not the copy with the full version.
  const ignore = ['**/*{cuda,tensorrt}*', '**/libonnxruntime.*.*.*.dylib'];
  for (const file of globSync(patterns, { cwd: source, ignore })) {
    const target = join(folder, file);
    mkdirSync(dirname(target), { recursive: true });
    try {
      linkSync(join(source, file), target);
    } catch {
      copyFileSync(join(source, file), target);
    }
  }
  const { version, license, repository } = JSON.parse(readFileSync(join(source, 'package.json'), 'utf8'));
  const description = `Files of ${name} ${version}, unchanged. Their notices are in notices/onnxruntime.`;
  writeFileSync(
    join(folder, 'package.json'),
    JSON.stringify({ type: 'commonjs', private: true, description, license, repository }),
  );
}

// npm builds a git dependency for the machine that installs it. Any other build may be packed, and serves all platforms.
const { npm_command: command, npm_config_local_prefix: project = '.' } = process.env;
const isGitDependency =
  ['install', 'ci', 'update'].includes(command) && realpathSync(project) !== realpathSync('.');
const platforms = isGitDependency ? `${process.platform}/${process.arch}` : '*/*';

rmSync('runtime', { recursive: true, force: true });
copy('onnxruntime-node', ['dist/*.js', `bin/*/${platforms}/*`], 'runtime');
copy('onnxruntime-web', ['dist/ort.node.min.js', 'dist/ort-wasm-simd-threaded.{mjs,wasm}'], 'runtime/web');
