import {
  formatLimit,
  formatScore,
  isSameModel,
  linesOf,
  type Analysis,
  type Line,
  type LineLimit,
  type ModelAnalysis,
  type RunSummary,
} from '@noisegrid/metrics';
import { lineTitle } from './tables.ts';

type Table = string[][];

/** A column for each line that a model may read. */
function limitColumns({ levels }: RunSummary) {
  const lines = linesOf(levels);
  function cell(line: Line, limits: LineLimit[]): string {
    const limit = limits.find((other) => other.line === line.name)?.limit;
    return limit ? formatLimit(line, limit) : '';
  }
  return {
    header: lines.map((line) => `${lineTitle(line)} limit`),
    cells: (limits: LineLimit[]): string[] => lines.map((line) => cell(line, limits)),
  };
}

/** The model that short tables are about: the verdict's, or else the best in the cleanest cell. */
export function featuredModel({ verdict, models }: Analysis): ModelAnalysis {
  const chosen = models.find(
    ({ model, training }) => model === verdict.model && training === verdict.training,
  );
  return chosen ?? models.reduce((a, b) => (b.cleanest.value > a.cleanest.value ? b : a));
}

/** Each class's F1, floor and limits under one model. */
export function classesTable(summary: RunSummary, { classes }: ModelAnalysis): Table {
  const columns = limitColumns(summary);
  const rows = classes.map(({ name, f1, floor, tooWeak, limits }) => {
    const cells = tooWeak ? columns.header.map(() => 'too weak to judge') : columns.cells(limits);
    return [name, formatScore(f1), floor.toFixed(3), ...cells];
  });
  return [['Class', 'F1, cleanest cell', 'Floor', ...columns.header], ...rows];
}

/** Each bin's real WER, and one model's score there, its gap from everyone else and its limits. */
export function subgroupsTable(summary: RunSummary, { subgroups }: Analysis, model: ModelAnalysis): Table {
  const columns = limitColumns(summary);
  const recognisers = summary.bins[0]?.wers?.map(({ name }) => `WER of ${name}`) ?? [];
  const header = [
    'Split',
    'Bin',
    'Utterances',
    'Groups',
    ...recognisers,
    'Score',
    'Gap from the rest',
    ...columns.header,
  ];
  const rows = summary.bins.map(({ column, value, utterances, groups, wers = [] }) => {
    const about = [
      column,
      value,
      String(utterances),
      String(groups),
      ...wers.map(({ wer }) => wer?.toFixed(2) ?? ''),
    ];
    const found = subgroups.find(
      (bin) => bin.column === column && bin.value === value && isSameModel(bin, model),
    );
    if (!found) return [...about, 'too small', '', ...columns.cells([])];
    return [
      ...about,
      formatScore(found.score),
      found.gap ? formatScore(found.gap) : '',
      ...columns.cells(found.limits),
    ];
  });
  return [header, ...rows];
}
