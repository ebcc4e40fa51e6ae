import { cpus } from 'node:os';
import { matmulPeak, sizeOf, type Engine } from '@noisegrid/engine';
import { criticalValue } from '@noisegrid/metrics';
import { fusionOf, type ModelSpec } from '@noisegrid/sweep';
import { Bench } from 'tinybench';
import { z } from 'zod';
import { meter, type Usage } from './meter.ts';
import { modelWorkloads } from './model-workloads.ts';
import { gridScoring, prediction, trainingSteps, trialOf, type Sizes, type Workload } from './workloads.ts';

const timing = z.object({
  model: z.string(),
  engine: z.string(),
  work: z.enum(['prediction', 'training', 'fit', 'grid']),
  /** Units a second: the mean of the rounds, and the 95% margin of that mean as a share of it. */
  rate: z.number(),
  margin: z.number(),
  rounds: z.array(z.number().positive()).min(2),
  /** Floating-point operations for one unit, and their rate as a share of the peak. Zero for work outside an engine. */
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
  models: { spec: ModelSpec; sizes: Sizes }[];
  /** The first measures the peak. */
  engines: Map<string, Engine>;
  sizes: Sizes;
  /** For each workload, over all rounds. */
  milliseconds: number;
  onStep?: (share: number) => void;
}

/** One model on one engine. `measure` counts and times the ops of some work. */
interface Subject {
  workloads: Partial<Record<Timing['work'], Workload>>;
  measure: (work: () => Promise<unknown>) => Promise<Usage>;
}

/** What the timings call the engine of a model that runs on none. */
const PLAIN = 'JavaScript';

const utterancesFor = ({ levels }: Sizes): number =>
  Math.max(4, Math.min(256, Math.round(300_000 / sizeOf(Object.values(levels)))));

async function networkSubject(spec: ModelSpec, sizes: Sizes, inner: Engine): Promise<Subject> {
  const trial = trialOf(await fusionOf(spec), sizes, utterancesFor(sizes));
  const { engine, measure } = meter(inner);
  const workloads = {
    prediction: await prediction(engine, trial),
    training: await trainingSteps(engine, trial, sizes.batch, 16),
    grid: await gridScoring(engine, trial),
  };
  return { workloads, measure };
}

async function plainSubject(spec: ModelSpec, sizes: Sizes): Promise<Subject> {
  const workloads = await modelWorkloads(spec, sizes, utterancesFor(sizes));
  return { workloads, measure: async () => ({ flops: 0, ops: new Map() }) };
}

/** Each workload's units a second, in each round. */
async function ratesOf(
  workloads: Workload[],
  milliseconds: number,
  onRound: () => void,
): Promise<number[][]> {
  const rates = workloads.map((): number[] => []);
  for (let round = 0; round < ROUNDS; round++) {
    const warmup = { warmup: round === 0, warmupIterations: 2, warmupTime: Math.min(100, milliseconds) };
    const bench = new Bench({ time: milliseconds / ROUNDS, iterations: 1, throws: true, ...warmup });
    for (const [place, workload] of workloads.entries())
      bench.add(String(place), () => workload.run(), { async: true });
    for (const [place, { result }] of (await bench.run()).entries())
      if (result.state === 'completed')
        rates[place]!.push((1000 * workloads[place]!.units) / result.latency.mean);
    onRound();
  }
  return rates;
}

function sharesByOp({ ops }: Usage): Timing['ops'] {
  const total = [...ops.values()].reduce((a, b) => a + b, 0);
  return Array.from(ops, ([op, time]) => ({ op, share: time / total || 0 })).sort(
    (a, b) => b.share - a.share,
  );
}

export async function profileModels(request: ProfileRequest): Promise<Profile> {
  const { engines, milliseconds, onStep } = request;
  const peakFlops = await matmulPeak([...engines.values()][0]!, Math.min(300, 10 * milliseconds));
  const pairs = request.models.flatMap((model) =>
    (model.spec.kind === 'network' ? [...engines.keys()] : [PLAIN]).map((engine) => ({ ...model, engine })),
  );
  let roundsDone = 0;
  const onRound = (): void => onStep?.(++roundsDone / (ROUNDS * pairs.length));

  const timings: Timing[] = [];
  for (const { spec, sizes, engine } of pairs) {
    const subject =
      engine === PLAIN ? plainSubject(spec, sizes) : networkSubject(spec, sizes, engines.get(engine)!);
    const { workloads, measure } = await subject;
    const rates = await ratesOf(Object.values(workloads), milliseconds, onRound);
    for (const [place, [work, workload]] of Object.entries(workloads).entries()) {
      const usage = await measure(() => workload.run());
      await workload.dispose?.();
      const rounds = rates[place]!;
      const rate = mean(rounds);
      const flops = usage.flops / workload.units;
      timings.push({
        model: spec.name,
        engine,
        work: work as Timing['work'],
        rate,
        margin: (criticalValue(ROUNDS) * Math.sqrt(squaredError(rounds))) / rate,
        rounds,
        flops,
        shareOfPeak: (rate * flops) / peakFlops,
        ops: sharesByOp(usage),
      });
    }
  }
  return { format: 1, cpu: cpus()[0]?.model ?? 'unknown', peakFlops, sizes: request.sizes, timings };
}
