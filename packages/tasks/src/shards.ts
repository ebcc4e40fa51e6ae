import { mkdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { compareText, InputError, type Problem } from '@noisegrid/corpus';
import type { Scheduler } from './scheduler.ts';
import { keyOf, saveFile } from './store.ts';
import { pendingSteps, totalSeconds, type Step } from './task.ts';

const MAX_SHARDS = 1000;

/** Part `index`, from 1, of `count`. */
export interface Shard {
  index: number;
  count: number;
}

type Goals = Step<unknown>[];

export function parseShard(text: string): Shard {
  const match = /^(\d+)\/(\d+)$/.exec(text);
  const index = Number(match?.[1]);
  const count = Number(match?.[2]);
  if (index >= 1 && index <= count && count <= MAX_SHARDS) return { index, count };
  throw new InputError({
    cause: `There is no shard ${text}.`,
    fix: `Write i/n, with i from 1 to n, and n up to ${MAX_SHARDS}.`,
  });
}

/** The late tasks behind some goals. The early ones, such as features, are shared by all shards. */
const workBehind = (goals: Goals): Goals => pendingSteps(goals, ({ job }) => !job?.late);

const costOf = (goals: Goals): number => totalSeconds(workBehind(goals));

/** The goals in sets that share no work with each other. */
function bundlesOf(goals: Goals): Goals[] {
  const bundleOfWork = new Map<string, Goals>();
  for (const goal of goals) {
    const related = workBehind([goal]).flatMap(({ key }) => bundleOfWork.get(key) ?? []);
    const bundle = [...new Set([goal, ...related])];
    for (const { key } of workBehind(bundle)) bundleOfWork.set(key, bundle);
  }
  return [...new Set(bundleOfWork.values())];
}

/**
 * Deals goals into shards of about equal cost, the same way in every process. Goals that share work stay together
 * unless that makes more than a shard's worth; then the shards share the work through the run folder.
 */
export function dealShards(goals: Goals, count: number): { goals: Goals; seconds: number }[] {
  const fairShare = costOf(goals) / count;
  const pieces = bundlesOf(goals)
    .flatMap((bundle) => (costOf(bundle) > fairShare ? bundle.map((goal) => [goal]) : [bundle]))
    .map((piece) => ({ goals: piece, seconds: costOf(piece) }))
    .sort((a, b) => b.seconds - a.seconds || compareText(a.goals[0]!.key, b.goals[0]!.key));
  const shards = Array.from({ length: count }, () => ({ goals: [] as Goals, seconds: 0 }));
  for (const piece of pieces) {
    const lightest = shards.reduce((best, shard) => (shard.seconds < best.seconds ? shard : best));
    lightest.goals.push(...piece.goals);
    lightest.seconds += piece.seconds;
  }
  return shards;
}

const receiptOf = (run: string, { index, count }: Shard): string =>
  join(run, 'shards', `${index}-of-${count}.json`);

const keyOfAll = (goals: Goals): string => keyOf(goals.map(({ key }) => key));

/** Notes in a run folder that one shard of these goals is done. */
export async function leaveReceipt(
  run: string,
  goals: Goals,
  shard: Shard,
  { tasks, seconds }: Scheduler,
): Promise<void> {
  await mkdir(join(run, 'shards'), { recursive: true });
  await saveFile(receiptOf(run, shard), `${JSON.stringify({ plan: keyOfAll(goals), tasks, seconds })}\n`);
}

/** Refuses to go on unless all `count` shards of these very goals are done. */
export async function checkShards(
  run: string,
  goals: Goals,
  count: number,
  scheduler: Scheduler,
): Promise<void> {
  const key = keyOfAll(goals);
  async function faultOf(file: string, dealt: Goals): Promise<string | undefined> {
    const receipt = await readFile(file, 'utf8').catch(() => undefined);
    if (!receipt) return 'is missing';
    if (!receipt.includes(key)) return 'belongs to other inputs, settings or code';
    return dealt.every((goal) => scheduler.isSaved(goal)) ? undefined : 'has lost some of its tasks';
  }
  const problems: Problem[] = [];
  for (const [place, shard] of dealShards(goals, count).entries()) {
    const file = receiptOf(run, { index: place + 1, count });
    const name = `${place + 1}/${count}`;
    const fault = await faultOf(file, shard.goals);
    if (fault)
      problems.push({ file, cause: `shard ${name} ${fault}.`, fix: `Run this sweep with --shard ${name}.` });
  }
  if (problems.length > 0) throw new InputError(problems);
}
