import { existsSync } from 'node:fs';
import { mkdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { compareText, InputError, type Problem } from '@noisegrid/corpus';
import type { SweepPlan } from '../plan/sweep.ts';
import { goalsOf } from './execute.ts';
import type { Scheduler } from './scheduler.ts';
import { keyOf, saveFile } from './store.ts';
import { pendingSteps, type Step } from './task.ts';

const MAX_SHARDS = 1000;

/** Part `index`, from 1, of `count`. */
export interface Shard {
  index: number;
  count: number;
}

export function parseShard(text: string): Shard {
  const [index = NaN, count = NaN] = /^\d+\/\d+$/.test(text) ? text.split('/').map(Number) : [];
  if (index >= 1 && index <= count && count <= MAX_SHARDS) return { index, count };
  throw new InputError({
    cause: `There is no shard ${text}.`,
    fix: `Write i/n, with i from 1 to n, and n up to ${MAX_SHARDS}.`,
  });
}

/**
 * Deals a sweep's tasks into shards of about equal cost, the same way in every process. Tasks that share a fit stay
 * together unless that makes more than a shard's worth; then the shards share the fit through the run folder.
 */
export function dealShards(plan: SweepPlan, count: number): { goals: Step<unknown>[]; seconds: number }[] {
  const isWork = ({ job }: Step<unknown>): boolean =>
    job === 'fit' || job === 'score' || job === 'matched' || job === 'predictions';
  const work = (goals: Step<unknown>[]): Step<unknown>[] => pendingSteps(goals, (step) => !isWork(step));
  const cost = (goals: Step<unknown>[]): number => work(goals).reduce((sum, { seconds }) => sum + seconds, 0);

  const bundles = new Map<string, Step<unknown>[]>();
  const goals = goalsOf(plan);
  for (const goal of goals) {
    const bundle = [...new Set([goal, ...work([goal]).flatMap(({ key }) => bundles.get(key) ?? [])])];
    for (const { key } of work(bundle)) bundles.set(key, bundle);
  }
  const fair = cost(goals) / count;
  const pieces = [...new Set(bundles.values())]
    .flatMap((bundle) => (cost(bundle) > fair ? bundle.map((goal) => [goal]) : [bundle]))
    .map((own) => ({ own, seconds: cost(own) }));
  const shards = Array.from({ length: count }, () => ({ goals: [] as Step<unknown>[], seconds: 0 }));
  for (const { own, seconds } of pieces.sort(
    (a, b) => b.seconds - a.seconds || compareText(a.own[0]!.key, b.own[0]!.key),
  )) {
    const lightest = shards.reduce((best, shard) => (shard.seconds < best.seconds ? shard : best));
    lightest.goals.push(...own);
    lightest.seconds += seconds;
  }
  return shards;
}

const receiptOf = (folder: string, { index, count }: Shard): string =>
  join(folder, 'shards', `${index}-of-${count}.json`);

const planKey = (plan: SweepPlan): string => keyOf(goalsOf(plan).map(({ key }) => key));

/** Runs one shard's tasks, and leaves a receipt that names the sweep that they belong to. */
export async function runShard(
  plan: SweepPlan,
  scheduler: Scheduler,
  goals: Step<unknown>[],
  shard: Shard,
  folder: string,
): Promise<void> {
  scheduler.expect(goals);
  const own = new Set(goals.map(({ key }) => key));
  for (const repeat of plan.setups.keys()) {
    await scheduler.all(goalsOf(plan, repeat).filter(({ key }) => own.has(key)));
    scheduler.clear();
  }
  await mkdir(join(folder, 'shards'), { recursive: true });
  await saveFile(
    receiptOf(folder, shard),
    `${JSON.stringify({ plan: planKey(plan), tasks: scheduler.tasks, seconds: scheduler.seconds })}\n`,
  );
}

/** Refuses to merge unless all `count` shards of this very sweep are there. */
export async function checkShards(
  plan: SweepPlan,
  scheduler: Scheduler,
  count: number,
  folder: string,
): Promise<void> {
  const [key, problems]: [string, Problem[]] = [planKey(plan), []];
  for (const [at, { goals }] of dealShards(plan, count).entries()) {
    const [file, name] = [receiptOf(folder, { index: at + 1, count }), `${at + 1}/${count}`];
    const receipt = await readFile(file, 'utf8').catch(() => undefined);
    const fault = !receipt
      ? 'is missing'
      : !receipt.includes(key)
        ? 'belongs to other inputs, settings or code'
        : goals.some((goal) => !existsSync(scheduler.fileOf(goal)!)) && 'has lost some of its tasks';
    if (fault)
      problems.push({ file, cause: `shard ${name} ${fault}.`, fix: `Run this sweep with --shard ${name}.` });
  }
  if (problems.length > 0) throw new InputError(problems);
}
