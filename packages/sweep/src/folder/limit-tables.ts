import { formatCsv } from '@noisegrid/corpus';
import type { Analysis, Crossing, Interval, LineLimit, RunSummary } from '@noisegrid/metrics';
import { decimal } from '@noisegrid/outputs';

const intervalCells = (interval?: Interval): string[] =>
  [interval?.value, interval?.low, interval?.high].map((value) => decimal(value ?? null));

const withEnds = (name: string): string[] => [name, `${name}_low`, `${name}_high`];

/** The WER and SNR limits: where the score crosses the floor, and the ends of that interval with less noise and with more. */
const LIMIT_COLUMNS = ['wer', 'snr'].flatMap((axis) => [
  `${axis}_limit`,
  `${axis}_limit_earliest`,
  `${axis}_limit_latest`,
]);

function limitCells(limits: LineLimit[]): string[] {
  return ['wer', 'snr'].flatMap((axis) => {
    const limit = limits.find(({ line }) => line === axis)?.limit;
    const crossings = [limit?.at, limit?.earliest, limit?.latest];
    return crossings.map((crossing = '' as Crossing) =>
      typeof crossing === 'number' ? decimal(crossing) : crossing,
    );
  });
}

/** Each class's F1 in the cleanest cell, its floor and its limits. */
export function classesTable({ models }: Analysis): string {
  const rows = models.flatMap(({ model, training, classes }) =>
    classes.map(({ name, f1, floor, tooWeak, limits }) => [
      ...[model, training, name, ...intervalCells(f1), decimal(floor), Number(tooWeak)],
      ...limitCells(limits),
    ]),
  );
  return formatCsv([
    ['model', 'training', 'class', ...withEnds('f1'), 'floor', 'too_weak', ...LIMIT_COLUMNS],
    ...rows,
  ]);
}

/** Each bin's real WER, and each model's score there, its gap from everyone else and its limits. */
export function subgroupsTable({ bins }: RunSummary, { subgroups }: Analysis): string {
  const recognisers = bins[0]!.wers?.map(({ name }) => `wer_${name}`) ?? [];
  const rows = subgroups.map(({ column, value, model, training, score, gap, limits }) => {
    const {
      utterances,
      groups,
      wers = [],
    } = bins.find((bin) => bin.column === column && bin.value === value)!;
    const about = [
      column,
      value,
      model,
      training,
      utterances,
      groups,
      ...wers.map(({ wer }) => decimal(wer)),
    ];
    return [...about, ...intervalCells(score), ...intervalCells(gap), ...limitCells(limits)];
  });
  const header = ['column', 'value', 'model', 'training', 'n', 'groups', ...recognisers];
  return formatCsv([[...header, ...withEnds('score'), ...withEnds('gap'), ...LIMIT_COLUMNS], ...rows]);
}

/** With a target, `loss` and `safe` go by its F1, which the last columns give. */
export function conditionsTable({ corpus, study }: RunSummary, { conditions }: Analysis): string {
  const hasTarget = study.target !== undefined;
  const rows = conditions.map((row) => [
    ...[row.condition, row.snr ?? 'Inf', row.model, row.training],
    ...[row.measuredWer, row.measuredSnr, row.tracked].map(decimal),
    ...[corpus.utterances, ...intervalCells(row.macroF1), ...intervalCells(row.loss), Number(row.safe)],
    ...(hasTarget ? intervalCells(row.score) : []),
  ]);
  const header = [
    ...['condition', 'snr', 'model', 'training', 'measured_wer', 'measured_snr', 'tracked', 'n'],
    ...[...withEnds('macro_f1'), ...withEnds('loss'), 'safe'],
    ...(hasTarget ? withEnds('target_f1') : []),
  ];
  return formatCsv([header, ...rows]);
}
