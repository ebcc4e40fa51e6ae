import { concat } from '@noisegrid/corpus';
import type { Engine } from '@noisegrid/engine';
import { byEqualLength, meanRows, type Encoder } from './batches.ts';
import { firstPosition } from './config.ts';
import type { Pretrained } from './model.ts';
import { Checkpoint } from './safetensors.ts';
import { tokeniser } from './tokens.ts';
import {
  compileStages,
  layerStages,
  norm,
  readParts,
  type Precision,
  type Stage,
  type Tensors,
} from './transformer.ts';

/** Runs BERT, DistilBERT or RoBERTa up to `layer`, and gives the mean over the tokens, or with `states` every token's state. */
export async function textEncoder(
  engine: Engine,
  model: Pretrained,
  { layer, precision, states = false }: { layer: number; precision?: Precision; states?: boolean },
): Promise<Encoder<string>> {
  const config = model.config!;
  const tokenise = await tokeniser(model);
  const checkpoint = new Checkpoint(model.weights);
  const width = config.hidden_size;
  const embeddingNorm: Stage = {
    read: () => readParts(checkpoint, ['embeddings.LayerNorm']),
    apply: (x, weights) => norm(x, weights, 'embeddings.LayerNorm', config.layer_norm_eps),
  };
  const program = await compileStages(
    engine,
    [embeddingNorm, ...layerStages(checkpoint, config, { to: layer, precision })],
    width,
    width,
  );
  const tokenType =
    config.model_type === 'distilbert'
      ? new Float32Array(width)
      : checkpoint.read('embeddings.token_type_embeddings.weight', 0).values;
  const positions = checkpoint
    .read('embeddings.position_embeddings.weight')
    .values.subarray(firstPosition(config) * width)
    .map((value, index) => value + tokenType[index % width]!);
  const words = new Map<number, Float32Array>();

  async function run(batch: number[][], length: number): Promise<Float32Array> {
    const input = new Float32Array(batch.length * length * width);
    for (const [place, id] of batch.flat().entries()) {
      const word =
        words.get(id) ??
        words.set(id, checkpoint.read('embeddings.word_embeddings.weight', id).values).get(id)!;
      for (let column = 0, from = (place % length) * width; column < width; column++)
        input[place * width + column] = word[column]! + positions[from + column]!;
    }
    const [output] = await program.run([input], length);
    return states ? output! : meanRows(output!, length, width);
  }
  return {
    encode: (sentences) => byEqualLength(sentences.map(tokenise), ({ length }) => length, engine.device, run),
    dispose: () => (checkpoint.close(), program.dispose()),
  };
}

/** Takes the token states that `textEncoder` gives at layer `from` through fine-tuned layers, to their mean. */
export async function tunedEncoder(
  engine: Engine,
  model: Pretrained,
  from: number,
  to: number,
  tuned: Tensors,
): Promise<Encoder<Float32Array>> {
  const [config, checkpoint] = [model.config!, new Checkpoint(model.weights)];
  const width = config.hidden_size;
  const program = await compileStages(
    engine,
    layerStages(checkpoint, config, { from, to, replaced: tuned }),
    width,
    width,
  ).finally(() => checkpoint.close());
  return {
    encode: (states) =>
      byEqualLength(
        states,
        ({ length }) => length / width,
        engine.device,
        async (batch, length) => meanRows((await program.run([concat(batch)], length))[0]!, length, width),
      ),
    dispose: () => program.dispose(),
  };
}
