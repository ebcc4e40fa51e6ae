import { cpus } from 'node:os';
import { matmulPeak, type Engine } from '@noisegrid/engine';
import { criticalValue } from '@noisegrid/metrics';
import type { Fusion } from '@noisegrid/models';
import { Bench } from 'tinybench';
import { z } from 'zod';
import { meter } from './meter.ts';
import { gridScoring, prediction, trainingSteps, trialOf, type Sizes } from './workloads.ts';

const timing = z.object({
  model: z.string(),
  engine: z.string(),
  work: z.enum(['prediction', 'training', 'grid']),
  /** Units a second: the mean of the rounds, and the 95% margin of that mean as a share of it. */
  rate: z.number(),
  margin: z.number(),
  rounds: z.array(z.number().positive()).min(2),
  /** Floating-point operations for one unit, and their rate as a share of the peak. */
  flops: z.number(),
  shareOfPeak: z.number(),
  /** Each op's share of the time spent inside the engine, largest first. */
  ops: z.array(z.object({ op: z.string(), share: z.number() })),
});
export type Timing = z.infer<typeof timing>;

export const profileSchema = z.object({
  format: z.literal(1),
  cpu: z.string(),
  peakFlops: z.number(),
  sizes: z.custom<Sizes>(Boolean),
  timings: z.array(timing),
});

/** The contents of profile.json. All timings are of one core. */
export type Profile = z.infer<typeof profileSchema>;

/** A machine's speed drifts, so every workload is timed in several rounds, in turn, and the margin is between rounds. */
const ROUNDS = 5;

export const mean = (values: number[]): number => values.reduce((a, b) => a + b) / values.length;

export const squaredError = (values: number[]): number =>
  values.reduce((sum, value) => sum + (value - mean(values)) ** 2, 0) / (values.length - 1) / values.length;

export interface ProfileRequest {
  models: { name: string; fusion: Fusion; sizes: Sizes }[];
  /** The first measures the peak. */
  engines: Map<string, Engine>;
  sizes: Sizes;
  /** For each workload, over all rounds. */
  milliseconds: number;
  onStep?: (share: number) => void;
}

export async function profileModels({
  models,
  engines,
  sizes,
  milliseconds,
  onStep,
}: ProfileRequest): Promise<Profile> {
  const peakFlops = await matmulPeak([...engines.values()][0]!, 300);
  const timings: Timing[] = [];
  for (const { name: model, fusion, sizes: own } of models) {
    const cells = Object.values(own.levels).reduce((a, b) => a * b);
    const trial = trialOf(fusion, own, Math.max(4, Math.min(256, Math.round(300_000 / cells))));
    for (const [name, inner] of engines) {
      const { engine, measure } = meter(inner);
      const workloads = {
        prediction: await prediction(engine, trial),
        training: await trainingSteps(engine, trial, own.batch, 16),
        grid: await gridScoring(engine, trial),
      };
      const rounds = { prediction: [] as number[], training: [] as number[], grid: [] as number[] };
      const works = Object.keys(workloads) as Timing['work'][];
      for (let round = 0; round < ROUNDS; round++) {
        const bench = new Bench({
          time: milliseconds / ROUNDS,
          iterations: 1,
          warmup: round === 0,
          warmupIterations: 2,
          warmupTime: 100,
          throws: true,
        });
        for (const work of works) bench.add(work, () => workloads[work].run(), { async: true });
        for (const [at, { result }] of (await bench.run()).entries()) {
          if (result.state === 'completed')
            rounds[works[at]!].push((1000 * workloads[works[at]!].units) / result.latency.mean);
        }
        onStep?.((timings.length / 3 + (round + 1) / ROUNDS) / (models.length * engines.size));
      }
      for (const work of works) {
        const usage = await measure(() => workloads[work].run());
        await workloads[work].dispose?.();
        const [rate, flops, total] = [
          mean(rounds[work]),
          usage.flops / workloads[work].units,
          [...usage.ops.values()].reduce((a, b) => a + b, 0),
        ];
        const ops = Array.from(usage.ops, ([op, time]) => ({ op, share: time / total || 0 })).sort(
          (a, b) => b.share - a.share,
        );
        const margin = (criticalValue(ROUNDS) * Math.sqrt(squaredError(rounds[work]))) / rate;
        timings.push({
          model,
          engine: name,
          work,
          rate,
          margin,
          rounds: rounds[work],
          flops,
          shareOfPeak: (rate * flops) / peakFlops,
          ops,
        });
      }
    }
  }
  return { format: 1, cpu: cpus()[0]?.model ?? 'unknown', peakFlops, sizes, timings };
}
