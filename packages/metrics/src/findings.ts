import type { Analysis } from './analysis.ts';
import type { Crossing } from './limit.ts';
import { linesOf, type Line } from './lines.ts';
import type { ModelAnalysis } from './model-analysis.ts';
import type { AxisName, RunSummary } from './results.ts';
import { floorSentence, SYNTHETIC } from './verdict/sentences.ts';
import {
  capital,
  FACE_NAMES,
  formatLevel,
  formatScore,
  levelPhrase,
  limitPlace,
  listOf,
  modelTitle,
  percent,
  scoreName,
} from './wording.ts';

/** The details behind the verdict, in plain words: about the floor, then for each way of training. */
export interface Findings {
  floor: string[];
  trainings: { training: string; sentences: string[] }[];
}

/** Recordings under this SNR leave little of the axis to test. */
const NOISY_ALREADY = 10;

/** One model of a run, with the axes that it reads. */
type Reader = ModelAnalysis & { axes: AxisName[] };

/** Orders limits from the earliest to the latest. */
function reach({ axis }: Line, crossing: Crossing): number {
  if (typeof crossing !== 'number') return { clean: -2e6, 'first-step': -1e6, never: 1e6 }[crossing];
  return axis === 'wer' ? crossing : -crossing;
}

/** The best of an axis's own modality, and the fusion that does best on it. */
function leadersOn(axis: AxisName, models: Reader[], merit: (model: Reader) => number): Reader[] {
  const readers = models.filter((model) => model.beatsGuessing && model.axes.includes(axis));
  const singles = readers
    .filter(({ axes }) => axes.length === 1)
    .sort((a, b) => b.cleanest.value - a.cleanest.value);
  const fusions = readers.filter(({ axes }) => axes.length > 1).sort((a, b) => merit(b) - merit(a));
  return [...singles.slice(0, 1), ...fusions.slice(0, 1)];
}

/** A sentence about a model on one axis, which says that its others are at their cleanest. */
function about({ levels, study }: RunSummary, model: Reader, axis: AxisName, rest: string): string {
  const others = model.axes.filter((other) => other !== axis).map((other) => levelPhrase(levels, other, 0));
  const setting = others.length > 0 ? `with ${listOf(others)}, ` : '';
  return capital(`${setting}${modelTitle(model.model, study)} ${rest}.`);
}

function lineSentences(summary: RunSummary, models: Reader[], line: Line, tolerance: number): string[] {
  const limitsOf = (model: Reader) => model.lines.find((limits) => limits.line === line.name)!;
  const merit = (model: Reader): number =>
    reach(line, limitsOf(model).limit.at) + 1e-6 * (limitsOf(model).area?.value ?? 0);
  return leadersOn(line.axis, models, merit).map((model) => {
    const { limit, ownLimit, knee } = limitsOf(model);
    const parts: string[] = [];
    if (model.axes.length === 1)
      parts.push(`loses ${percent(tolerance)} of its own margin ${limitPlace(line, ownLimit)}`);
    else
      parts.push(
        limit.at === 'clean' ? 'starts under the floor' : `has its limit ${limitPlace(line, limit)}`,
      );
    if (knee?.kind === 'steepens') parts.push(`its decline steepens at ${formatLevel(line, knee.at)}`);
    return about(summary, model, line.axis, parts.join('; '));
  });
}

function faceSentences(summary: RunSummary, models: Reader[], floor: number): string[] {
  const corners = summary.levels.face.filter(({ level }) => level in FACE_NAMES);
  if (corners.length < 2) return [];
  const merit = ({ faces }: Reader): number => faces.reduce((sum, { score }) => sum + score.value, 0);
  return leadersOn('face', models, merit).map((model) => {
    const named = model.faces.filter(({ face }) => face in FACE_NAMES);
    const safe = named.filter(({ score }) => score.low >= floor).map(({ face }) => FACE_NAMES[face]!);
    const some = `is safe with ${new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(safe)}`;
    if (safe.length === named.length) return about(summary, model, 'face', 'is safe in every face condition');
    return about(summary, model, 'face', safe.length > 0 ? some : 'is safe in no face condition');
  });
}

function trainingSentences(summary: RunSummary, models: Reader[], { floor, tolerance }: Analysis): string[] {
  const { study, levels } = summary;
  const sentences = [
    ...linesOf(levels).flatMap((line) => lineSentences(summary, models, line, tolerance)),
    ...faceSentences(summary, models, floor.value),
  ];
  const weak = models
    .filter(({ beatsGuessing }) => !beatsGuessing)
    .map(({ model }) => modelTitle(model, study));
  if (weak.length > 0)
    sentences.push(
      `${capital(listOf(weak))} ${weak.length > 1 ? 'are' : 'is'} too weak to judge, even in the cleanest cell.`,
    );
  const best = models.reduce((a, b) => (b.gridMean.value > a.gridMean.value ? b : a));
  const mean = `the highest mean ${scoreName(study)}: ${formatScore(best.gridMean)}`;
  if (models.length > 1 || sentences.length === 0)
    sentences.push(`Over the whole grid, ${modelTitle(best.model, study)} has ${mean}.`);
  return sentences;
}

/** What to know about SNRs, if the corpus's own is known. */
export function ownNoiseSentences({ levels }: RunSummary): string[] {
  const snr = levels.snr[0]?.level === null ? levels.snr[0].measured : null;
  if (snr === null) return [];
  const sentence = `SNRs count the noise that the recordings already have, which alone is ${snr.toFixed(1)} dB under the speech.`;
  const warning =
    'That is already noisy: adding noise cannot clean them, so a limit above it cannot be seen.';
  return [snr < NOISY_ALREADY ? `${sentence} ${warning}` : sentence];
}

export function findingsOf(summary: RunSummary, analysis: Analysis): Findings {
  const readers = analysis.models.map((model, place) => ({ ...model, axes: summary.models[place]!.axes }));
  const trainings = [...new Set(readers.map(({ training }) => training))].map((training) => {
    const trained = readers.filter((model) => model.training === training);
    return { training, sentences: trainingSentences(summary, trained, analysis) };
  });
  const origin = summary.corpus.synthetic ? [SYNTHETIC] : [];
  return { floor: [...origin, floorSentence(summary, analysis), ...ownNoiseSentences(summary)], trainings };
}
