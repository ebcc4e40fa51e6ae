import { DISK_FULL, InputError } from '@noisegrid/corpus';
import type { Compute, Survey } from '@noisegrid/inputs';
import { estimateAt, scoreInterval, scoresAt, type Bin, type Interval } from '@noisegrid/metrics';
import { redactorOf } from '@noisegrid/outputs';
import { parseGrid, type Study } from '@noisegrid/study';
import { estimateSweep, executeSweep, planSweep, scopeOf, type Estimate } from '@noisegrid/sweep';

/** One score in one of the paper's tables or figures. */
export interface PaperRow {
  /** What the row is about: a modality, a noise level or a kind of noise; then a feature or a model. */
  condition: string;
  model: string;
  utterances: number;
  accuracy: number;
  macroF1: Interval;
  /** For each of the corpus's classes; null for one that these utterances lack. */
  f1: (number | null)[];
}

export interface Experiment {
  /** The name of its CSV file. */
  name: 'table-4' | 'figure-2' | 'figure-3' | 'figure-4' | 'table-5';
  title: string;
  /** How it was done on this corpus, and what was skipped and why. */
  notes: string[];
  rows: PaperRow[];
  bins: Omit<Bin, 'scores'>[];
}

export const begin = (name: Experiment['name'], title: string): Experiment => ({
  name,
  title,
  notes: [],
  rows: [],
  bins: [],
});

/** The scores of one model in one cell, before the experiment names their row. */
type Scored = Omit<PaperRow, 'condition'>;

/** Sweeps `members`, or everyone, and gives each model's scores in each cell. If the corpus cannot support it, the experiment notes why. */
export type Runner = (
  experiment: Experiment,
  title: string,
  changes: Pick<Study, 'features' | 'models'> & { grid?: Study['grid'] },
  members?: number[],
) => Promise<Scored[]>;

/** Runs sweeps as the paper did: trained `matched`, with its word errors, and with only the noise that is asked for. */
export function paperRunner(
  survey: Survey,
  compute: Compute,
  onSweep?: (title: string, estimate: Estimate) => void,
): Runner {
  const { corpus, study } = survey;
  return async (experiment, title, changes, members) => {
    const grid = { wer: 0, snr: 'clean', face: 'both', ...changes.grid };
    const levels = parseGrid(grid);
    const own: Survey = {
      ...survey,
      corpus: { ...corpus, recognisers: [] },
      study: {
        ...study,
        ...changes,
        grid,
        levels,
        training: ['matched'],
        fit: { ...study.fit, recipe: 'paper' },
        noise: { ...study.noise, text: 'paper' },
        by: undefined,
        within: undefined,
        predictions: undefined,
      },
    };
    try {
      const scope = { ...scopeOf(own), draws: false };
      for (const axis of ['wer', 'snr'] as const) {
        if (scope.grid[axis].length === 0) continue;
        if (levels[axis].some((level) => !scope.grid[axis].includes(level)))
          throw new InputError({
            cause: `Ready-made features were not supplied at these ${axis.toUpperCase()} levels.`,
            fix: '',
          });
        scope.grid[axis] = levels[axis];
      }
      const plan = await planSweep(own, scope, compute, members);
      onSweep?.(title, await estimateSweep(plan, compute.scheduler));
      const { summary, results } = await executeSweep(plan, compute.scheduler);
      const { classes } = summary.corpus;
      return results.flatMap(({ model, surface }) =>
        Array.from(surface.values, (_, cell) => {
          const { count, accuracy, f1 } = scoresAt(surface, cell, classes.length);
          return {
            model,
            utterances: count,
            accuracy,
            macroF1: scoreInterval(estimateAt(surface, cell)),
            f1: corpus.classes.map((name) => f1[classes.indexOf(name)] ?? null),
          };
        }),
      );
    } catch (error) {
      if (!(error instanceof InputError) || error.message.includes(DISK_FULL)) throw error;
      experiment.notes.push(redactorOf(survey).message(`Skipped: ${title}. ${error.message}`.trim()));
      return [];
    }
  };
}
