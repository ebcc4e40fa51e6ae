import { createRequire } from 'node:module';
import util from 'node:util';
import * as tf from '@tensorflow/tfjs-core';
import { EngineError, sizeOf, type Engine, type Program, type Values } from './engine.ts';
import { realShape } from './free-sizes.ts';
import { onBackend } from './trace.ts';

function program(
  backend: string,
  compute: (inputs: Values[], length?: number) => tf.Tensor[],
  held: tf.Tensor[],
): Program {
  return {
    run: async (inputs, length) =>
      onBackend(backend, () => compute(inputs, length).map((result) => Float32Array.from(result.dataSync()))),
    async timeOps(inputs, runs) {
      await tf.setBackend(backend);
      const times = new Map<string, number>();
      for (let count = 0; count < runs; count++) {
        const { kernels } = await tf.profile(() => void tf.tidy(() => void compute(inputs)));
        for (const { name, kernelTimeMs } of kernels)
          times.set(name, (times.get(name) ?? 0) + Number(await kernelTimeMs));
      }
      return times;
    },
    dispose: async () => tf.dispose(held),
  };
}

/** Runs tfjs functions op by op on a registered tfjs backend. */
export function eagerEngine(backend: string): Engine {
  return {
    runtime: `tfjs ${tf.version_core} (${backend})`,
    device: 'cpu',
    async compile(fn, shapes, constants = []) {
      const held = onBackend(backend, () =>
        constants.map(({ values, shape }) => tf.keep(tf.tensor(values, shape))),
      );
      return program(
        backend,
        (inputs, length) =>
          fn(
            shapes.map((shape, at) =>
              tf.tensor(new Float32Array(inputs[at]!), realShape(shape, inputs[at]!.length, length)),
            ),
            held,
          ),
        held,
      );
    },
    async compileLoop(step, stateShapes, inputShapes) {
      const loop = (given: Values[], length?: number): tf.Tensor[] => {
        const shapes = inputShapes.map((shape) => realShape(shape, 0, length));
        const inputs = given as Float32Array[];
        const stacks = inputs.slice(stateShapes.length);
        let state = stateShapes.map((shape, at) => tf.tensor(inputs[at]!, shape));
        for (let index = 0; index < stacks[0]!.length / sizeOf(shapes[0]!); index++) {
          const last = state;
          const cut = (shape: number[], at: number): tf.Tensor =>
            tf.tensor(stacks[at]!.slice(index * sizeOf(shape), (index + 1) * sizeOf(shape)), shape);
          state = tf.tidy(() => step(last, shapes.map(cut)).map((next) => tf.clone(next)));
          tf.dispose(last);
        }
        return state;
      };
      return program(backend, loop, []);
    },
  };
}

/** The eager engine on TensorFlow's own kernels, if the optional package is installed. */
export function tfjsNodeEngine(): Engine {
  // tfjs-node calls these two, which Node 23 removed.
  Object.assign(util, {
    isNullOrUndefined: (x: unknown) => x === null || x === undefined,
    isArray: Array.isArray,
  });
  try {
    createRequire(import.meta.url)('@tensorflow/tfjs-node');
  } catch (error) {
    const [cause] = (error as Error).message.split('\n');
    throw new EngineError(
      `The tfjs-node engine needs an optional package (${cause}). Add it with "npm install @tensorflow/tfjs-node@4.22", or use --engine onnx.`,
    );
  }
  return eagerEngine('tensorflow');
}
