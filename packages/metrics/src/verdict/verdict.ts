import type { Estimate } from '../jackknife.ts';
import type { ModelAnalysis } from '../model-analysis.ts';
import type { AxisName, Levels, Named, Position, Run, RunSummary } from '../results.ts';
import { argmax } from '../scores.ts';
import { chooseModel } from './choice.ts';
import { cornersOf, failuresOf } from './corners.ts';

/** A cell in levels as results.csv writes them. An axis that the model does not read is null. */
export interface VerdictCell {
  wer: number | null;
  snr: number | 'Inf' | null;
  face: string | null;
}

/** Which model to use, and under how much noise. */
export interface Verdict {
  /** Both are null when no model is good enough to judge, and `reason` then says why. */
  model: string | null;
  training: string | null;
  reason?: 'too weak' | 'too small' | 'under the floor';
  /** Models that are not clearly worse than the best, and less simple than this one. */
  ties: Named[];
  /** Each of these cells is safe, and so is every cell with no more noise on any axis. */
  safe: VerdictCell[];
  /** The share of the model's cells that score under the floor, and the one of them with the least noise. */
  fails?: { share: number; first?: VerdictCell };
}

/** The analysis of the model that a verdict names, if it names one. */
export const chosenOf = (verdict: Verdict, models: ModelAnalysis[]): ModelAnalysis | undefined =>
  models.find(({ model, training }) => model === verdict.model && training === verdict.training);

function cellOf(levels: Levels, axes: AxisName[], { wer, snr, face }: Position): VerdictCell {
  return {
    wer: axes.includes('wer') ? levels.wer[wer]!.level : null,
    snr: axes.includes('snr') ? (levels.snr[snr]!.level ?? 'Inf') : null,
    face: axes.includes('face') ? levels.face[face]!.level : null,
  };
}

/** Whether a model beats guessing by more than knowing the commonest class. */
export function isUseful({ study, corpus }: RunSummary, { beatsGuessing, classes }: ModelAnalysis): boolean {
  const commonest = argmax(corpus.classSizes);
  const findsOthers = classes.some(({ tooWeak }, label) => label !== commonest && !tooWeak);
  return beatsGuessing && (study.target !== undefined || findsOthers);
}

/** `models` and `means` follow the run's results. */
export function verdictOf(run: Run, models: ModelAnalysis[], means: Estimate[], floor: number): Verdict {
  const { summary, results } = run;
  const useful = [...models.keys()].filter((place) => isUseful(summary, models[place]!));
  const candidates = useful.filter((place) => models[place]!.cleanest.low >= floor);
  if (candidates.length === 0) {
    const none = { model: null, training: null, ties: [], safe: [] };
    if (useful.length === 0) return { ...none, reason: 'too weak' };
    const reaches = useful.some((place) => models[place]!.cleanest.value >= floor);
    return { ...none, reason: reaches ? 'too small' : 'under the floor' };
  }
  const { chosen, ties } = chooseModel(run, candidates, means, floor);
  const result = results[chosen]!;
  const cellAt = (position: Position): VerdictCell => cellOf(summary.levels, result.axes, position);
  const { share, first } = failuresOf(summary.levels, result, floor);
  return {
    model: result.model,
    training: result.training,
    ties: ties.map((place) => ({ model: results[place]!.model, training: results[place]!.training })),
    safe: cornersOf(run, result, floor).map(cellAt),
    fails: { share, first: first && cellAt(first) },
  };
}
