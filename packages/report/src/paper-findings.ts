import type { Experiment } from '@noisegrid/experiments';
import { formatScore, listOf } from '@noisegrid/metrics';

type Row = Experiment['rows'][number];

/** Such as "Table 4". */
export const labelOf = ({ title }: Experiment): string => title.split(':')[0]!;

export function conditionsOf(rows: Row[]): { condition: string; members: Row[] }[] {
  const conditions = [...new Set(rows.map(({ condition }) => condition))];
  return conditions.map((condition) => ({
    condition,
    members: rows.filter((row) => row.condition === condition),
  }));
}

const bestFirst = (rows: Row[]): Row[] => rows.toSorted((a, b) => b.macroF1.value - a.macroF1.value);

const isClearlyOver = (a: Row, b: Row): boolean => a.macroF1.low > b.macroF1.high;

function comparison(a: Row, b: Row): string {
  if (isClearlyOver(a, b)) return 'clearly higher';
  return isClearlyOver(b, a) ? 'clearly lower' : 'not clearly different';
}

function baselineSentence(rows: Row[]): string {
  const [best, ...others] = bestFirst(rows.filter(({ isBaseline }) => isBaseline));
  if (!best) return '';
  const name = others.length > 0 ? `The better baseline, ${best.model},` : 'A linear baseline';
  return ` ${name} scores ${formatScore(best.macroF1)}.`;
}

function rankingFinding(modality: string, rows: Row[]): string[] {
  const [best, ...others] = bestFirst(rows.filter(({ isBaseline }) => !isBaseline));
  if (!best) return [];
  const score = formatScore(best.macroF1);
  if (others.length === 0)
    return [
      `For ${modality}, only ${best.model} was scored, so nothing was ranked: ${score}.${baselineSentence(rows)}`,
    ];
  const close = others.filter((other) => !isClearlyOver(best, other)).map(({ model }) => `“${model}”`);
  const lead = close.length > 0 ? `not clearly ahead of ${listOf(close)}` : 'clearly ahead of the rest';
  return [
    `For ${modality}, “${best.model}” scores highest of ${others.length + 1} feature sets: ${score}, ${lead}.${baselineSentence(rows)}`,
  ];
}

function fusionFinding(noise: string, rows: Row[]): string[] {
  const [alone, ...fusions] = rows.filter(({ isBaseline }) => !isBaseline);
  if (!alone) return [];
  const [best] = bestFirst(fusions);
  const fused = best
    ? ` The highest of ${fusions.length} fusions, ${best.model}, is ${comparison(best, alone)}: ${formatScore(best.macroF1)}.`
    : '';
  return [
    `With ${noise}, ${alone.model} alone scores ${formatScore(alone.macroF1)}.${fused}${baselineSentence(rows)}`,
  ];
}

const LEVEL_NAMES = { 'figure-2': 'WER', 'figure-3': 'SNR', 'figure-4': 'faces' };

/** A figure's rows go from the least noise to the most. */
function noiseFinding(axis: string, rows: Row[]): string[] {
  if (rows.length < 2) return [];
  const first = rows[0]!;
  const last = rows.at(-1)!;
  return [
    `The ${first.model} network scores ${formatScore(first.macroF1)} with ${axis} “${first.condition}”. With “${last.condition}” it is ${comparison(last, first)}: ${formatScore(last.macroF1)}.`,
  ];
}

/** What one of the paper's experiments found, in sentences that name it. */
export function paperFindings(experiment: Experiment): string[] {
  const { name, rows } = experiment;
  const findingOf = name === 'table-4' ? rankingFinding : fusionFinding;
  const sentences =
    name === 'table-4' || name === 'table-5'
      ? conditionsOf(rows).flatMap(({ condition, members }) => findingOf(condition, members))
      : noiseFinding(LEVEL_NAMES[name], rows);
  return sentences.map((sentence) => `${labelOf(experiment)}: ${sentence}`);
}
