import * as tf from '@tensorflow/tfjs';
import { expect } from 'vitest';
import { eagerEngine, openEngine } from '../src/index.ts';

tf.env().set('PROD', true); // silences tfjs's advice to install tfjs-node

export const compiled = await openEngine('onnx');

/** Eager tfjs: its plain JavaScript backend, or TensorFlow's kernels when NOISEGRID_EAGER is tfjs-node. */
export const eager = process.env.NOISEGRID_EAGER
  ? await openEngine(process.env.NOISEGRID_EAGER)
  : eagerEngine('cpu');

export async function runOnce(engine, fn, shapes, inputs) {
  const program = await engine.compile(fn, shapes);
  const outputs = await program.run(inputs);
  await program.dispose();
  return outputs;
}

/** Each array matches to `tolerance` times the largest expected magnitude (or 1). NaN never matches. */
export function expectClose(actual, expected, tolerance = 1e-4) {
  expect(actual.map((values) => values.length)).toEqual(expected.map((values) => values.length));
  for (const [at, values] of expected.entries()) {
    const scale = values.reduce((most, value) => Math.max(most, Math.abs(value)), 1);
    const gap = values.reduce((most, value, i) => Math.max(most, Math.abs(value - actual[at][i])), 0);
    expect(gap / scale, `output ${at}`).toBeLessThan(tolerance);
  }
}
