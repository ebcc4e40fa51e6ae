import { formatCsv } from '@noisegrid/corpus';
import type { Bin, Interval } from '@noisegrid/metrics';
import { decimal } from '@noisegrid/outputs';

/** One score in one of the paper's tables or figures. */
export interface PaperRow {
  /** What the row is about: a modality, a noise level or a kind of noise; then a feature or a model. */
  condition: string;
  model: string;
  /** A linear model, which is not in the paper. It is shown beside the others, and never ranked among them. */
  isBaseline: boolean;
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
  /** How it was done on this corpus. */
  notes: string[];
  /** What was left out, and why. */
  skipped: string[];
  rows: PaperRow[];
  bins: Omit<Bin, 'scores'>[];
}

export function emptyExperiment(name: Experiment['name'], title: string): Experiment {
  return { name, title, notes: [], skipped: [], rows: [], bins: [] };
}

const COLUMNS = ['condition', 'model', 'n', 'accuracy', 'macro_f1', 'macro_f1_low', 'macro_f1_high'];

export function experimentCsv({ rows }: Experiment, classes: string[]): string {
  const header = [...COLUMNS, ...classes.map((name) => `f1_${name}`)];
  const lines = rows.map(({ condition, model, utterances, accuracy, macroF1, f1 }) => {
    const scores = [accuracy, macroF1.value, macroF1.low, macroF1.high, ...f1];
    return [condition, model, utterances, ...scores.map(decimal)];
  });
  return formatCsv([header, ...lines]);
}
