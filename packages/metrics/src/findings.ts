import type { Analysis, ModelAnalysis } from './analysis.ts';
import type { Interval } from './jackknife.ts';
import type { Crossing, Limit } from './limit.ts';
import { linesOf, type Line } from './lines.ts';
import { AXES, type AxisName, type Levels, type RunSummary } from './results.ts';

/** The answers in plain words: about the floor, then for each way of training. */
export interface Findings {
  floor: string[];
  trainings: { training: string; sentences: string[] }[];
}

export const formatScore = ({ value, low, high }: Interval): string =>
  `${value.toFixed(3)} (${low.toFixed(3)} to ${high.toFixed(3)})`;

export const percent = (share: number): string => `${Math.round(100 * share)}%`;

const capital = (text: string): string => text[0]!.toUpperCase() + text.slice(1);

export const listOf = (items: string[]): string => new Intl.ListFormat('en-GB').format(items);

/** The models whose probabilities a late fusion names, or else the model itself. */
export const partsOf = (model: string): string[] =>
  model.startsWith('late:') ? model.slice('late:'.length).split('+') : [model];

export function modelTitle(model: string, { external = {} }: Partial<RunSummary['study']> = {}): string {
  if (Object.hasOwn(external, model)) return `the external model “${model}”`;
  const [fusion, modalities] = model.split(/:(.*)/);
  if (['text', 'audio', 'face'].includes(model)) return `the ${model} network`;
  if (fusion === 'linear' && modalities && !modalities.includes('+')) return `the linear ${modalities} model`;
  return `${fusion} fusion${modalities ? ` of ${listOf(modalities.split('+'))}` : ''}`;
}

export const formatLevel = ({ axis }: Pick<Line, 'axis'>, x: number): string =>
  axis === 'wer' ? x.toFixed(2) : axis === 'snr' ? `${x.toFixed(1)} dB` : percent(x);

function withUnit(line: Line, x: number): string {
  if (line.axis === 'face')
    return `${percent(x)} of the frames of ${line.name === 'both faces' ? '' : 'the '}${line.name}`;
  return `${line.axis === 'snr' && !line.measured ? 'added-noise ' : ''}${line.axis.toUpperCase()} ${formatLevel(line, x)}`;
}

function formatCrossing(line: Line, crossing: Crossing): string {
  if (crossing === 'never') return `beyond ${formatLevel(line, line.x.at(-1)!)}`;
  if (crossing === 'first-step') return `over ${formatLevel(line, line.x[1]!)}`;
  return crossing === 'clean' ? crossing : formatLevel(line, crossing);
}

const range = (line: Line, { earliest, latest }: Limit): string =>
  `${formatCrossing(line, earliest)} to ${formatCrossing(line, latest)}`;

/** A limit for a table's cell. */
export function formatLimit(line: Line, limit: Limit): string {
  if (limit.at === 'clean') return 'under the floor';
  if (limit.at === 'never')
    return limit.earliest === 'never'
      ? 'not reached'
      : `not reached (from ${formatCrossing(line, limit.earliest)})`;
  return `${formatCrossing(line, limit.at)} (${range(line, limit)})`;
}

function limitPhrase(line: Line, limit: Limit, start: string): string {
  const { at, earliest, latest } = limit;
  if (at === 'clean')
    return `is under the floor even ${start}${latest === 'clean' ? '' : ', though not clearly'}`;
  if (at === 'first-step')
    return `falls under the floor before ${withUnit(line, line.x[1]!)}, the least noise that was added (${range(line, limit)})`;
  if (at !== 'never') return `holds to ${withUnit(line, at)} (${range(line, limit)})`;
  const doubt =
    earliest === 'clean'
      ? ', though it is not clearly over the floor at the start'
      : `, though the limit could be as early as ${formatCrossing(line, earliest)}`;
  return `holds as far as the grid goes, to ${withUnit(line, line.x.at(-1)!)}${earliest === 'never' ? '' : doubt}`;
}

const FACE_NAMES: Record<string, string> = {
  both: 'both faces',
  speaker: "only the speaker's face",
  listener: "only the listener's face",
  neither: 'no face',
};

/** One level of an axis, to follow "with". */
export function levelPhrase(levels: Levels, axis: AxisName, place: number): string {
  if (axis === 'face')
    return FACE_NAMES[levels.face[place]!.level] ?? `face shares ${levels.face[place]!.level}`;
  const { level } = levels[axis][place]!;
  if (axis === 'wer') return level === 0 ? 'clean text' : `WER ${level}`;
  return level === null ? 'clean audio' : `noise added at ${level} dB`;
}

/** Orders limits from the earliest to the latest. */
function reach({ axis }: Line, crossing: Crossing): number {
  return typeof crossing === 'number'
    ? axis === 'wer'
      ? crossing
      : -crossing
    : { clean: -2e6, 'first-step': -1e6, never: 1e6 }[crossing];
}

function trainingSentences(
  { levels, study, models: layouts }: RunSummary,
  models: ModelAnalysis[],
  floor: number,
): string[] {
  const axesOf = ({ model }: ModelAnalysis): AxisName[] => layouts.find((each) => each.model === model)!.axes;
  const about = (model: ModelAnalysis, axis: AxisName, rest: string): string => {
    const others = axesOf(model)
      .filter((other) => other !== axis)
      .map((other) => levelPhrase(levels, other, 0));
    return capital(
      `${others.length > 0 ? `with ${listOf(others)}, ` : ''}${modelTitle(model.model, study)} ${rest}.`,
    );
  };
  /** The axis's own modality, and the fusion that does best on it. */
  const leaders = (axis: AxisName, merit: (model: ModelAnalysis) => number): ModelAnalysis[] => {
    const readers = models.filter((model) => model.beatsGuessing && axesOf(model).includes(axis));
    const fusions = readers.filter((model) => axesOf(model).length > 1).sort((a, b) => merit(b) - merit(a));
    return [...readers.filter((model) => axesOf(model).length === 1), ...fusions.slice(0, 1)];
  };
  const sentences: string[] = [];

  for (const line of linesOf(levels)) {
    const own = (model: ModelAnalysis): ModelAnalysis['lines'][number] =>
      model.lines.find((each) => each.line === line.name)!;
    for (const model of leaders(
      line.axis,
      (each) => reach(line, own(each).limit.at) + 1e-6 * (own(each).area?.value ?? 0),
    )) {
      const { limit, ownLimit, knee } = own(model);
      const start = `with ${levelPhrase(levels, line.axis, line.places[0]!)}`;
      const parts = [limitPhrase(line, limit, start)];
      if (limit.at === 'clean' && ownLimit.at !== 'clean')
        parts.push(`against its own score it ${limitPhrase(line, ownLimit, start)}`);
      if (knee?.kind === 'steepens') parts.push(`its decline steepens at ${formatLevel(line, knee.at)}`);
      sentences.push(about(model, line.axis, parts.join('; ')));
    }
  }
  const corners = [...levels.face.keys()].filter((place) => levels.face[place]!.level in FACE_NAMES);
  for (const model of corners.length > 1
    ? leaders('face', ({ faces }) => faces.reduce((sum, { score }) => sum + score.value, 0))
    : []) {
    const verdicts = [
      ['holds', ({ low }: Interval) => low >= floor],
      ['is too close to call', ({ low, high }: Interval) => low < floor && high >= floor],
      ['is under the floor', ({ high }: Interval) => high < floor],
    ] as const;
    const parts = verdicts.flatMap(([verdict, applies]) => {
      const names = corners
        .filter((place) => applies(model.faces[place]!.score))
        .map((place) => levelPhrase(levels, 'face', place));
      if (names.length === 4) return [`${verdict} in all four face conditions`];
      return names.length > 0
        ? [`${verdict} with ${new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(names)}`]
        : [];
    });
    sentences.push(about(model, 'face', parts.join('; it ')));
  }
  const guessers = models
    .filter(({ beatsGuessing }) => !beatsGuessing)
    .map(({ model }) => modelTitle(model, study));
  if (guessers.length > 0)
    sentences.push(
      `${capital(listOf(guessers))} ${guessers.length > 1 ? 'are' : 'is'} not clearly better than guessing, even in the cleanest cell.`,
    );
  const best = models.reduce((a, b) => (b.gridMean.value > a.gridMean.value ? b : a));
  if (models.length > 1 || sentences.length === 0)
    sentences.push(
      `Over the whole grid, ${modelTitle(best.model, study)} has the highest mean macro-F1: ${formatScore(best.gridMean)}.`,
    );
  return sentences;
}

/** Recordings under this SNR leave little of the axis to test. */
const NOISY_ALREADY = 10;

export function findingsOf(summary: RunSummary, { floor, baseline, tolerance, models }: Analysis): Findings {
  const { levels, corpus } = summary;
  const cleanest = listOf(
    AXES.filter((axis) => levels[axis].length > 0).map((axis) => levelPhrase(levels, axis, 0)),
  );
  const majority = `the majority-class baseline (${baseline.toFixed(3)})`;
  const rule =
    floor.value < baseline
      ? `that is under ${majority}, but it is the score`
      : `${majority} plus ${percent(1 - tolerance)} of the margin`;
  const origin = floor.from
    ? `${rule} of ${modelTitle(floor.from.model, summary.study)}, trained ${floor.from.training}, with ${cleanest}`
    : `set by the study; the majority-class baseline is ${baseline.toFixed(3)}`;
  const about = [
    `A model "holds" while its macro-F1 is at least ${floor.value.toFixed(3)}: ${origin}. Ranges are 95% intervals over ${corpus.groups} groups.`,
  ];
  const own = levels.snr[0]?.level === null ? levels.snr[0].measured : null;
  if (own !== null) {
    const warning =
      own < NOISY_ALREADY
        ? ' That is already noisy: adding noise cannot clean them, so a limit above it cannot be seen.'
        : '';
    about.push(
      `SNRs count the noise that the recordings already have, which alone is ${own.toFixed(1)} dB under the speech.${warning}`,
    );
  }
  if (corpus.synthetic)
    about.unshift('This corpus is synthetic: the figures describe the simulator, not real learners.');
  const trainings = [...new Set(models.map(({ training }) => training))];
  return {
    floor: about,
    trainings: trainings.map((training) => ({
      training,
      sentences: trainingSentences(
        summary,
        models.filter((model) => model.training === training),
        floor.value,
      ),
    })),
  };
}
