import type { Tensor } from '@tensorflow/tfjs-core';

export type Shape = number[];

/** Stand-ins, in an input's shape, for sizes that are set at each run. They are primes, so that their multiples can be recognised. */
export const [ANY_BATCH, ANY_LENGTH] = [100_003, 100_019];

/** Fixed float32 values in row-major order. */
export interface Constant {
  shape: Shape;
  values: Float32Array;
}

/** A pure function of tfjs ops. It must not read values, since tracing has none. */
export type TensorFunction = (inputs: Tensor[], constants: Tensor[]) => Tensor[];

/** One step of a loop: returns the next state, in the shapes of the last. */
export type StepFunction = (state: Tensor[], inputs: Tensor[]) => Tensor[];

export type Values = Float32Array | Int8Array;

export interface Program {
  /**
   * Float32 in and out, row-major, except the bytes of a `byteMatMul`. Views of a SharedArrayBuffer are refused.
   * `length` is the size of ANY_LENGTH.
   */
  run(inputs: Values[], length?: number): Promise<Float32Array[]>;
  /** Milliseconds spent in each kind of op over `runs` runs. */
  timeOps(inputs: Values[], runs: number): Promise<Map<string, number>>;
  dispose(): Promise<void>;
}

export const engineNames = ['onnx', 'tfjs-node'] as const;
export type EngineName = (typeof engineNames)[number];

export type Device = 'cpu' | 'gpu';

export interface Engine {
  /** Names the runtime and its version, for records and cache keys. */
  readonly runtime: string;
  /** A GPU wants far more work in each call than fits a CPU's cache. */
  readonly device: Device;
  compile(fn: TensorFunction, inputs: Shape[], constants?: Constant[]): Promise<Program>;
  /**
   * The program takes the state, then each input stacked over any number of steps,
   * and returns the state after the last step.
   */
  compileLoop(step: StepFunction, state: Shape[], inputs: Shape[]): Promise<Program>;
}

/** The engine cannot do what was asked; the message says what to change. */
export class EngineError extends Error {
  override name = 'EngineError';
}

export const sizeOf = (shape: readonly number[]): number => shape.reduce((a, b) => a * b, 1);
