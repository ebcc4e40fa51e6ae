import '@tensorflow/tfjs';
import * as tf from '@tensorflow/tfjs-core';
import { EngineError, type Constant, type Shape, type TensorFunction } from './engine.ts';
import { freeSizes } from './free-sizes.ts';
import { emit, input, type Graph, type Value } from './graph.ts';
import { kernels } from './kernels.ts';

// Registers the gradients, which are all that the build keeps of this import.

export const TRACER = 'onnx-tracer';

/** A tfjs backend that holds no numbers: the data id of each tensor is its value in the graph. */
class Tracer extends tf.KernelBackend {
  override write(data: tf.backend_util.BackendValues, shape: Shape, type: tf.DataType): Value {
    return { shape, type, data } as Value;
  }
  override readSync({ data }: Value): tf.backend_util.BackendValues {
    if (data) return data as Float32Array;
    throw new EngineError('A compiled function cannot read the values of a tensor. Use tfjs ops only.');
  }
  override incRef(): void {}
  override dispose(): void {}
  override disposeData = (): boolean => true;
  override numDataIds = (): number => 0;
  override floatPrecision = (): 32 => 32;
}

const describe = (value: Value): tf.TensorInfo => ({
  dataId: value,
  shape: value.shape,
  dtype: value.type as tf.DataType,
});

// Keeps tfjs from advising, on the console, that its own backend is slower than tfjs-node.
tf.env().set('PROD', true);
tf.registerBackend(TRACER, () => new Tracer(), 0);
for (const [kernelName, kernel] of Object.entries(kernels)) {
  tf.registerKernel({
    kernelName,
    backendName: TRACER,
    kernelFunc: ({ inputs, attrs }) => {
      const values = Object.values(inputs).flatMap((tensor) => (tensor ? [tensor.dataId as Value] : []));
      const result = kernel(values, attrs as never);
      return Array.isArray(result) ? result.map(describe) : describe(result);
    },
  });
}

/** Runs `work` on a tfjs backend whose factory is synchronous, and frees every tensor that it makes. */
export function onBackend<T>(backend: string, work: () => T): T {
  void tf.setBackend(backend);
  let result!: T;
  tf.tidy(() => {
    result = work();
  });
  return result;
}

/** Records what `fn` does to inputs of these shapes, gradients included, without computing anything. */
export function trace(fn: TensorFunction, shapes: Shape[], constants: Constant[] = []): Graph {
  const inputs = shapes.map(input);
  try {
    return onBackend(TRACER, () => {
      const results = fn(
        inputs.map((value) => tf.engine().makeTensorFromTensorInfo(describe(value))),
        constants.map(({ values, shape }) => tf.tensor(values, shape)),
      );
      const outputs: Value[] = [];
      for (const result of results) {
        const value = tf.cast(result, 'float32').dataId as Value;
        outputs.push(value.node && !outputs.includes(value) ? value : emit('Identity', [value]));
      }
      return freeSizes({ inputs, outputs });
    });
  } catch (error) {
    const op = /Kernel '(\w+)' not registered/.exec(String(error))?.[1];
    if (!op) throw error;
    throw new EngineError(
      `The compiled engine has no "${op}" op. Write it with other ops, or run with --engine tfjs-node.`,
    );
  }
}

/** Calls `fn` on inputs of these shapes, to learn the shapes of what it makes. It is called again, on zeros, if the tracer lacks one of its ops. */
export function tryOut(fn: TensorFunction, shapes: Shape[]): void {
  try {
    trace(fn, shapes);
  } catch (error) {
    if (!(error instanceof EngineError)) throw error;
    const zeros = (): tf.Tensor[] => shapes.map((shape) => tf.zeros(shape));
    onBackend('cpu', () => fn(zeros(), []));
  }
}
