import { groupBy } from '@noisegrid/corpus';
import type { Engine } from '@noisegrid/engine';
import type { Random } from '@noisegrid/noise';
import * as tf from '@tensorflow/tfjs-core';
import { inputBuffers, writeExample, type Example, type Source } from './examples.ts';
import { cachedProgram } from './programs.ts';

export const NEIGHBOURS = 5;

/** A larger class is cut into random blocks of at most this many rows, so the search stays linear in the corpus. */
const BLOCK = 1024;

/** Rows on each side of one product. */
const TILE = 128;

/** For each member, the places in `members` of its nearest others by Euclidean distance, nearest first. */
export async function nearestNeighbours(
  engine: Engine,
  sources: Source[],
  members: number[],
  copy: number,
): Promise<number[][]> {
  const shapes = sources.map(({ scaler }) => [TILE, scaler.width]);
  const products = await cachedProgram([engine, 'neighbours', shapes.join()], () =>
    engine.compile(
      (all) => [
        sources
          .map((_, at) => tf.matMul(all[at]!, all[sources.length + at]!, false, true))
          .reduce((a, b) => tf.add(a, b)),
      ],
      [...shapes, ...shapes],
    ),
  );
  const count = members.length;
  const tiles = Array.from({ length: Math.ceil(count / TILE) }, (_, tile) => {
    const inputs = inputBuffers(sources, TILE);
    members
      .slice(tile * TILE, (tile + 1) * TILE)
      .forEach((utterance, slot) => writeExample(sources, { utterance, copy }, inputs, slot));
    return inputs.filter((_, at) => at % 2 === 0);
  });
  const gram = new Float32Array(count * count);
  for (const [down, left] of tiles.entries()) {
    for (let across = down; across < tiles.length; across++) {
      const [dots] = (await products.run([...left, ...tiles[across]!])) as [Float32Array];
      for (let i = down * TILE; i < Math.min(count, (down + 1) * TILE); i++) {
        for (let j = across * TILE; j < Math.min(count, (across + 1) * TILE); j++)
          gram[i * count + j] = gram[j * count + i] = dots[(i % TILE) * TILE + (j % TILE)]!;
      }
    }
  }
  const norms = Float32Array.from(members, (_, at) => gram[at * (count + 1)]!);
  return members.map((_, own) => {
    const [nearest, distances]: [number[], number[]] = [[], []];
    for (let candidate = 0; candidate < count; candidate++) {
      const distance = norms[candidate]! - 2 * gram[own * count + candidate]!;
      if (candidate === own || (nearest.length === NEIGHBOURS && distance >= distances[NEIGHBOURS - 1]!))
        continue;
      const place = distances.findLastIndex((known) => known <= distance) + 1;
      nearest.splice(place, 0, candidate);
      distances.splice(place, 0, distance);
      nearest.length = distances.length = Math.min(nearest.length, NEIGHBOURS);
    }
    return nearest;
  });
}

/**
 * The utterances of one copy, and enough synthetic examples to bring every class to the size of the largest.
 * A small class uses the neighbours that it has; a class of one is left as it is.
 */
export async function smote(
  engine: Engine,
  sources: Source[],
  labels: ArrayLike<number>,
  utterances: number[],
  copy: number,
  random: Random,
): Promise<Example[]> {
  const examples: Example[] = utterances.map((utterance) => ({ utterance, copy }));
  const classes = [...groupBy(utterances, (utterance) => labels[utterance]!).values()];
  const largest = Math.max(...classes.map(({ length }) => length));
  for (const members of classes) {
    if (members.length < 2 || members.length === largest) continue;
    const blocks = Math.ceil(members.length / BLOCK);
    const choices: { utterance: number; neighbours: number[] }[] = [];
    for (const block of groupBy(random.shuffle(members).entries(), ([at]) => at % blocks).values()) {
      const own = block.map(([, utterance]) => utterance);
      const nearest = await nearestNeighbours(engine, sources, own, copy);
      choices.push(
        ...own.map((utterance, at) => ({ utterance, neighbours: nearest[at]!.map((place) => own[place]!) })),
      );
    }
    for (let made = members.length; made < largest; made++) {
      const { utterance, neighbours } = random.pick(choices);
      examples.push({ utterance, copy, toward: random.pick(neighbours), share: random.uniform() });
    }
  }
  return examples;
}
