import { createRequire } from 'node:module';
import type * as ort from 'onnxruntime-node';

import { EngineError, type Device } from './engine.ts';
import { emit, input } from './graph.ts';
import { encodeModel } from './onnx-file.ts';

export type Runtime = typeof ort;

/** The pool supplies the parallelism, and one thread keeps the order of every sum fixed. */
const ON_CPU: ort.InferenceSession.SessionOptions = {
  intraOpNumThreads: 1,
  interOpNumThreads: 1,
  logSeverityLevel: 3,
};

let runtime: Runtime | undefined;

/**
 * Loads ONNX Runtime with its telemetry off. Call it on the main thread before starting workers: a worker's
 * `process.env` is a copy that native code never sees. An onnxruntime-node that the user installed comes first, as it may
 * have CUDA; then the copy in this package, which needs no install script; then WebAssembly, of which `notify` is told.
 */
export async function loadRuntime(notify?: (notice: string) => void): Promise<Runtime> {
  process.env.ORT_DISABLE_TELEMETRY = '1';
  const require = createRequire(import.meta.url);
  for (const name of ['onnxruntime-node', '../runtime/dist/index.js']) {
    try {
      runtime ??= require(name) as Runtime;
      // Errors are thrown as well as logged, and looking for CUDA must not print one.
      runtime.env.logLevel = 'fatal';
      return runtime;
    } catch {
      continue;
    }
  }
  notify?.(
    `The native ONNX Runtime does not load on ${process.platform} ${process.arch}, so the WebAssembly one is used, which is several times slower. For full speed use Linux, Windows or a Mac with Apple silicon.`,
  );
  runtime = require('../runtime/web/dist/ort.node.min.js') as Runtime;
  runtime.env.wasm.numThreads = 1;
  return runtime;
}

let onGpu: Promise<ort.InferenceSession.SessionOptions> | undefined;

/** CUDA if it is installed, else the bundled WebGPU provider. Each is tried on a one-node graph. */
async function findGpu(): Promise<ort.InferenceSession.SessionOptions> {
  const { InferenceSession, Tensor } = await loadRuntime();
  const x = input([1]);
  const model = encodeModel({ inputs: [x], outputs: [emit('Neg', [x])] });
  for (const provider of ['cuda', 'webgpu']) {
    const options: ort.InferenceSession.SessionOptions = { ...ON_CPU, executionProviders: [provider] };
    try {
      const session = await InferenceSession.create(model, { ...options, logSeverityLevel: 4 });
      await session
        .run({ [session.inputNames[0]!]: new Tensor('float32', [1], [1]) })
        .finally(() => session.release());
      return options;
    } catch {
      continue;
    }
  }
  throw new EngineError(
    'No GPU was found through CUDA or WebGPU (on Linux, WebGPU needs the Vulkan loader and driver). Use --device cpu.',
  );
}

export const sessionOptions = async (device: Device = 'cpu'): Promise<ort.InferenceSession.SessionOptions> =>
  device === 'cpu' ? ON_CPU : (onGpu ??= findGpu());
