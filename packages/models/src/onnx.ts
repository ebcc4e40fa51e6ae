import { ANY_BATCH, encodeModel, trace, type TensorFunction } from '@noisegrid/engine';
import * as tf from '@tensorflow/tfjs-core';
import type { Network } from './network.ts';
import type { Fit } from './predict.ts';

/** A trained network as an ONNX model for any number of rows. A fusion that weighs its modalities gives those weights too. */
export function onnxOf(network: Network, { weights, prior }: Fit): Uint8Array {
  const { modalities, fusion } = network;
  const weighed = fusion.weighs ? modalities : [];
  const compute: TensorFunction = (inputs, constants) => {
    const layers = network.bind(constants);
    const probabilities = network.probabilities(inputs, layers, tf.tensor(prior));
    const branches = fusion.weighs ? network.branches(inputs, layers) : [];
    return [probabilities, ...branches.map(([, weight]) => weight!)];
  };
  return encodeModel(trace(compute, network.inputShapes(ANY_BATCH), network.constants(weights)), [
    ...modalities.flatMap((modality) => [modality, `${modality}_present`]),
    'probabilities',
    ...weighed.map((modality) => `${modality}_weight`),
  ]);
}
