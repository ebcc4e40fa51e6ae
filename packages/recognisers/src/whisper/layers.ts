import { gelu, type Checkpoint, type Precision } from '@noisegrid/encoders';
import { int8MatMul, layerNorm, type Constant } from '@noisegrid/engine';
import * as tf from '@tensorflow/tfjs-core';

/** The parts of Whisper's encoder or decoder, by their names in the checkpoint. Each reads its weights as it is traced. */
export class Layers {
  readonly #checkpoint: Checkpoint;
  readonly #prefix: string;
  readonly precision: Precision;

  constructor(checkpoint: Checkpoint, half: 'encoder' | 'decoder', precision: Precision) {
    this.#checkpoint = checkpoint;
    this.#prefix = `model.${half}.`;
    this.precision = precision;
  }

  read(name: string): Constant {
    return this.#checkpoint.read(this.#prefix + name);
  }

  tensor(name: string): tf.Tensor {
    const { values, shape } = this.read(name);
    return tf.tensor(values, shape);
  }

  /** `[rows, inputs]` times the transpose of `weights`. */
  product(x: tf.Tensor, weights: tf.Tensor, options?: { rotated: boolean }): tf.Tensor {
    return this.precision === 'int8' ? int8MatMul(x, weights, options) : tf.matMul(x, weights, false, true);
  }

  /** As a row, which the runtime does not fuse with a GELU into a slower op. */
  addBias(x: tf.Tensor, part: string): tf.Tensor {
    return tf.add(x, tf.expandDims(this.tensor(`${part}.bias`)));
  }

  linear(x: tf.Tensor, part: string, options?: { rotated: boolean }): tf.Tensor {
    const product = this.product(x, this.tensor(`${part}.weight`), options);
    const hasBias = this.#checkpoint.has(`${this.#prefix}${part}.bias`);
    return hasBias ? this.addBias(product, part) : product;
  }

  norm(x: tf.Tensor, part: string): tf.Tensor {
    return tf.add(tf.mul(layerNorm(x), this.tensor(`${part}.weight`)), this.tensor(`${part}.bias`));
  }

  /** The second half of a layer, with its residual. */
  feedForward(x: tf.Tensor, layer: string): tf.Tensor {
    const inner = gelu(this.linear(this.norm(x, `${layer}.final_layer_norm`), `${layer}.fc1`));
    // This input is the widest, so it would cost the most to rotate, and it gains the least.
    return tf.add(x, this.linear(inner, `${layer}.fc2`, { rotated: false }));
  }
}
