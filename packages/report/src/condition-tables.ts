import {
  formatLimit,
  formatScore,
  lineOfPath,
  linesOf,
  type Analysis,
  type ConditionLevel,
  type RunSummary,
} from '@noisegrid/metrics';

type Table = string[][];

const levelTitle = ({ name, snr, measuredWer }: ConditionLevel): string =>
  `${name}${snr === null ? '' : ` at ${snr} dB`}${measuredWer ? `, WER ${measuredWer.toFixed(2)}` : ''}`;

/** Each model's score in each condition, its paired loss from its cleanest cell, and whether it is safe there. */
export function conditionsTable({ conditions: levels = [] }: RunSummary, { conditions }: Analysis): Table {
  const rows = conditions.map(({ point, model, training, score, loss, safe }) => [
    levelTitle(levels.find((level) => level.point === point)!),
    model,
    training,
    formatScore(score),
    formatScore(loss),
    safe ? 'safe' : 'not safe',
  ]);
  return [['Condition', 'Model', 'Training', 'Score', 'Loss', 'Verdict'], ...rows];
}

/** Each model's SNR limit along each condition that has several SNRs. */
export function pathsTable({ paths }: Analysis): Table {
  const rows = paths.map((path) => [
    path.condition,
    path.model,
    path.training,
    formatLimit(lineOfPath(path), path.limit),
  ]);
  return [['Condition', 'Model', 'Training', 'SNR limit along its path'], ...rows];
}

/** Each model's WER limit under both kinds of word errors, where no recogniser says which is nearer. */
export function otherLimitsTable(summary: RunSummary, { models, otherLimits }: Analysis): Table {
  const line = linesOf(summary.levels).find(({ name }) => name === 'wer');
  const rows = otherLimits.map(({ model, training, limit }) => {
    const { lines } = models.find((other) => other.model === model && other.training === training)!;
    const usual = lines.find((other) => other.line === 'wer')!.limit;
    return [model, training, formatLimit(line!, usual), formatLimit(line!, limit)];
  });
  const kinds = [summary.study.noise.text, summary.otherErrors?.kind];
  return [['Model', 'Training', ...kinds.map((kind) => `WER limit, ${kind} errors`)], ...rows];
}
