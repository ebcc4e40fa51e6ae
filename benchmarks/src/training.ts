import { openEngine } from '@noisegrid/engine';
import { classifier } from '@noisegrid/models';
import { RECIPES } from '@noisegrid/models';
import { trainingSteps, trialOf } from '@noisegrid/profile';
import { askPeer, medianSeconds, type Ratio } from './peer.ts';

const [ROWS, STEPS] = [2000, 64];
const SIZES = [35, 768, 1571].flatMap((width) => [32, 128].map((batch) => [width, batch] as const));

/** Steps of the paper's classifier against PyTorch with fused Adam. Both sides gather their batches and draw their dropout. */
export async function* trainingRatios(): AsyncGenerator<Ratio> {
  const engine = await openEngine('onnx');
  const mean = { ours: 1, peer: 1 };
  const { seconds } = askPeer<{ seconds: number[] }>('step.py', { rows: ROWS, steps: STEPS, sizes: SIZES });
  for (const [at, [width, batch]] of SIZES.entries()) {
    const trial = trialOf(
      classifier,
      { widths: { audio: width }, levels: { audio: 1 }, sentences: 1, classes: 3, batch },
      ROWS,
    );
    const steps = await trainingSteps(engine, trial, batch, STEPS, RECIPES.paper);
    const [ours, peer] = [(1e6 * (await medianSeconds(() => steps.run()))) / STEPS, 1e6 * seconds[at]!];
    mean.ours *= ours ** (1 / SIZES.length);
    mean.peer *= peer ** (1 / SIZES.length);
    yield { work: `Training, width ${width}, batch ${batch}`, unit: 'µs/step', ours, peer, goal: 1.2 };
  }
  yield { work: 'Training, geometric mean', unit: 'µs/step', ...mean, goal: 2 };
}
