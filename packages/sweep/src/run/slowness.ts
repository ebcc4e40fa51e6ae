import { memoised } from '@noisegrid/corpus';
import { matmulPeak, type Engine } from '@noisegrid/engine';

/** How many times as long this machine takes as the reference, in whose seconds all costs are given. */
export interface Slowness {
  /** For a pretrained model, which is nearly all matrix products. */
  products: number;
  /** For any other work, in which plain code counts as much. */
  usual: number;
}

/** Machine A of docs/speed.md. `peak` is in operations a second; `sortSeconds` is fitted to whole sweeps on machine B. */
const REFERENCE = { peak: 240e9, sortSeconds: 4e-3 };

/** A sort stands for plain code. It is built in, so it needs no warming up. */
function sortSeconds(): number {
  const values = new Float64Array(50_000).map((_, place) => Math.sin(place * place));
  let best = Infinity;
  for (let trial = 0; trial < 3; trial++) {
    const started = performance.now();
    values.toSorted();
    best = Math.min(best, performance.now() - started);
  }
  return best / 1000;
}

/** It is timed once, as `paper` makes many estimates. */
export const slownessOf = memoised(async (engine: Engine): Promise<Slowness> => {
  const products = REFERENCE.peak / (await matmulPeak(engine));
  const plain = sortSeconds() / REFERENCE.sortSeconds;
  return { products, usual: Math.sqrt(products * plain) };
});
