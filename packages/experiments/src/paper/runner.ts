import { DISK_FULL, InputError, type Modality } from '@noisegrid/corpus';
import type { Compute, Survey } from '@noisegrid/inputs';
import { cellScorer, MACRO_F1, metricInterval, type Run } from '@noisegrid/metrics';
import { redactorOf } from '@noisegrid/outputs';
import { parseGrid, type Study } from '@noisegrid/study';
import { estimateTasks, executeSweep, planSweep, scopeOf, type Estimate } from '@noisegrid/sweep';
import type { Experiment, PaperRow } from './experiment.ts';

/** The scores of one model in one cell, before the experiment names their row. */
type Scored = Omit<PaperRow, 'condition'>;

/** One of an experiment's sweeps. */
interface PaperSweep extends Pick<Study, 'features' | 'models'> {
  title: string;
  /** The noise to add. Default: none. */
  grid?: Study['grid'];
  /** The utterances to train and test on. Default: all. */
  members?: number[];
  /** Its models are the linear baseline, which keeps the study's own way to standardise. */
  isBaseline?: boolean;
}

/** Gives each model's scores in each cell. If the corpus cannot support the sweep, the experiment notes why. */
export type Runner = (experiment: Experiment, sweep: PaperSweep) => Promise<Scored[]>;

/** The study as the paper ran it: trained `matched`, with its word errors, and with only the noise that is asked for. */
function asInPaper(survey: Survey, { features, models, grid: added, isBaseline }: PaperSweep): Survey {
  const { corpus, study } = survey;
  const grid = { wer: 0, snr: 'clean', face: 'both', ...added };
  return {
    ...survey,
    corpus: { ...corpus, recognisers: [] },
    heard: [],
    otherErrors: undefined,
    study: {
      ...study,
      features,
      models,
      grid,
      levels: parseGrid(grid),
      training: ['matched'],
      fit: isBaseline ? study.fit : { ...study.fit, recipe: 'paper', standardise: 'corpus' },
      noise: { ...study.noise, text: 'paper' },
      by: undefined,
      within: undefined,
      predictions: undefined,
      conditions: undefined,
      target: undefined,
    },
  };
}

/** A scope with the study's levels and no others, even where ready-made features offer more. */
function exactScope(survey: Survey): ReturnType<typeof scopeOf> {
  const scope = { ...scopeOf(survey), draws: false };
  for (const axis of ['wer', 'snr'] as const) {
    const asked = survey.study.levels[axis];
    const offered = scope.grid[axis];
    if (offered.length === 0) continue;
    if (asked.some((level) => !offered.includes(level))) {
      const cause = `Ready-made features were not supplied at these ${axis.toUpperCase()} levels.`;
      throw new InputError({ cause, fix: '' });
    }
    scope.grid[axis] = asked;
  }
  return scope;
}

/** A run on some of the utterances may lack some of the corpus's `classes`. */
function scoresOf({ summary, results }: Run, classes: string[], isBaseline = false): Scored[] {
  const present = summary.corpus.classes;
  return results.flatMap(({ model, surface }) =>
    Array.from(surface.values, (_, cell) => {
      const { count, accuracy, f1 } = cellScorer(surface)(cell);
      return {
        model,
        isBaseline,
        utterances: count,
        accuracy,
        macroF1: metricInterval(surface, MACRO_F1, cell),
        f1: classes.map((name) => f1[present.indexOf(name)] ?? null),
      };
    }),
  );
}

export function paperRunner(
  survey: Survey,
  compute: Compute,
  onSweep?: (title: string, estimate: Estimate) => void,
): Runner {
  return async (experiment, sweep) => {
    const paperSurvey = asInPaper(survey, sweep);
    try {
      const plan = await planSweep(paperSurvey, exactScope(paperSurvey), compute, sweep.members);
      onSweep?.(sweep.title, await estimateTasks(plan, compute.scheduler));
      return scoresOf(await executeSweep(plan, compute.scheduler), survey.corpus.classes, sweep.isBaseline);
    } catch (error) {
      if (!(error instanceof InputError) || error.message.includes(DISK_FULL)) throw error;
      const note = `${sweep.title}. ${error.message}`.trim();
      experiment.skipped.push(redactorOf(survey).message(note));
      return [];
    }
  };
}

/** What each of the paper's experiments works with. */
export interface PaperContext {
  run: Runner;
  survey: Survey;
  /** The modalities that the corpus has. */
  usable: Modality[];
}
