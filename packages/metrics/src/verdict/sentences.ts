import type { Analysis } from '../analysis.ts';
import { linesOf } from '../lines.ts';
import type { ModelAnalysis } from '../model-analysis.ts';
import { AXES, isSameModel, type AxisName, type RunSummary } from '../results.ts';
import { argmax } from '../scores.ts';
import { FACE_NAMES, formatScore, limitPlace, listOf, percent, scoreName } from '../wording.ts';
import { cellPhrase, cornerPhrases } from './cell-words.ts';
import { conditionSentences } from './condition-sentences.ts';
import { MODALITY_OF, MOST_NAMED, quoted, titleOf } from './names.ts';
import { refinedSnrs } from './refine.ts';
import { chosenOf, isUseful, type Verdict } from './verdict.ts';

function classScores({ classes }: ModelAnalysis): string {
  const weakest = classes.toSorted((a, b) => a.f1.value - b.f1.value).slice(0, MOST_NAMED);
  const named = classes.filter((analysed) => weakest.includes(analysed));
  const more = classes.length > named.length ? ', and more for the rest' : '';
  return `F1 is ${listOf(named.map(({ name, f1 }) => `${f1.value.toFixed(2)} for ${quoted(name)}`))}${more}`;
}

function modelSentence(summary: RunSummary, { ties }: Verdict, chosen: ModelAnalysis): string {
  const score = `${scoreName(summary.study)} ${formatScore(chosen.cleanest)}`;
  const parts = [`Use ${titleOf(chosen, summary)}: ${score} in the cleanest cell. ${classScores(chosen)}.`];
  const weak = chosen.classes.filter(({ tooWeak }) => tooWeak).map(({ name }) => quoted(name));
  if (weak.length > 0) parts.push(`It hardly finds ${listOf(weak)}, so nothing below applies to that.`);
  const tied = ties.slice(0, MOST_NAMED).map(({ model, training }) => `${model} (${training})`);
  if (ties.length > MOST_NAMED) tied.push(`${ties.length - MOST_NAMED} more`);
  if (ties.length > 0) parts.push(`It ties with ${listOf(tied)}, and is the simplest.`);
  return parts.join(' ');
}

function regionSentence({ levels }: RunSummary, { safe, fails }: Verdict): string {
  const corners = `In simulated noise it is safe, at 99%, with ${cornerPhrases(levels, safe).join('; or with ')}.`;
  const { share, first } = fails!;
  if (!first) return `${corners} It is under the floor nowhere on the grid.`;
  const extent = share < 0.01 ? 'under 1%' : percent(share);
  return `${corners} It is under the floor in ${extent} of the grid, and soonest with ${cellPhrase(levels, first)}.`;
}

/** Where the loss of faces costs a model its tolerance, at the corners. */
function faceLoss({ faces, cleanest }: ModelAnalysis, { baseline, tolerance }: Analysis): string {
  const ownFloor = cleanest.value - tolerance * (cleanest.value - baseline);
  const lost = faces.filter(({ face, score }) => face in FACE_NAMES && score.value < ownFloor);
  const [first] = lost;
  if (!first) return 'at no level that was tried';
  const isEither = lost.filter(({ face }) => face === 'speaker' || face === 'listener').length === 2;
  return `with ${isEither ? 'only one face' : FACE_NAMES[first.face]}`;
}

/** How much noise costs one modality's best model its tolerance. */
function aloneWords(summary: RunSummary, analysis: Analysis, axis: AxisName, model: ModelAnalysis): string {
  const line = linesOf(summary.levels).find((candidate) => candidate.axis === axis);
  if (!line) return faceLoss(model, analysis);
  const place = limitPlace(line, model.lines.find((limits) => limits.line === line.name)!.ownLimit);
  const other = analysis.otherLimits.find((limits) => isSameModel(limits, model));
  return other ? `${place}, or under the paper's errors ${limitPlace(line, other.ownLimit)}` : place;
}

function aloneSentences(summary: RunSummary, analysis: Analysis): string[] {
  const losses: string[] = [];
  const weak: string[] = [];
  for (const axis of AXES.filter((candidate) => summary.levels[candidate].length > 1)) {
    const singles = analysis.models.filter((_, place) => summary.models[place]!.axes.join() === axis);
    const merit = ({ training, cleanest }: ModelAnalysis): number =>
      Number(training !== 'mixed') + cleanest.value;
    const [best] = singles.filter((model) => isUseful(summary, model)).sort((a, b) => merit(b) - merit(a));
    if (best) losses.push(`${MODALITY_OF[axis]} ${aloneWords(summary, analysis, axis, best)}`);
    else if (singles.length > 0) weak.push(MODALITY_OF[axis]);
  }
  const share = analysis.tolerance === 0.2 ? 'a fifth' : percent(analysis.tolerance);
  const parts =
    losses.length > 0 ? [`Alone, a modality loses ${share} of its own margin: ${losses.join('; ')}.`] : [];
  if (weak.length > 0) parts.push(`Alone, the models of ${listOf(weak)} are too weak to judge.`);
  return parts.length > 0 ? [parts.join(' ')] : [];
}

export function floorSentence(summary: RunSummary, { floor, baseline, tolerance }: Analysis): string {
  const rule = `the baseline (${baseline.toFixed(3)}) plus ${percent(1 - tolerance)} of the margin`;
  const origin = floor.from ? `${rule} of ${titleOf(floor.from, summary)}` : 'which the study sets';
  return `The floor is ${floor.value.toFixed(3)}, ${origin}. Safe means that the whole 95% interval over ${summary.corpus.groups} groups is at or over it; a limit is where the score crosses it.`;
}

/** Why no model can be judged, and what would help. */
function noModelSentences(summary: RunSummary, analysis: Analysis): string[] {
  const { corpus, study } = summary;
  const floor = analysis.floor.value;
  const { reason } = analysis.verdict;
  const rivals =
    reason === 'too weak' ? analysis.models : analysis.models.filter((model) => isUseful(summary, model));
  const best = rivals.reduce((a, b) => (b.cleanest.value > a.cleanest.value ? b : a));
  const score = `The best, ${titleOf(best, summary)}, has ${scoreName(study)} ${formatScore(best.cleanest)} in the cleanest cell; ${classScores(best)}.`;
  if (reason === 'too small') {
    const { value, low } = best.cleanest;
    const needed = Math.max(
      corpus.groups + 1,
      Math.ceil(corpus.groups * ((value - low) / (value - floor)) ** 2),
    );
    const size = needed > 20 * corpus.groups ? 'Many more groups' : `About ${needed} groups`;
    return [
      `The corpus is too small to judge: no model is safe even in the cleanest cell. ${score}`,
      `${size} like these ${corpus.groups} would narrow the interval enough. If a lower score will do, say so with --floor or --tolerance.`,
    ];
  }
  const label =
    study.target === undefined
      ? argmax(corpus.classSizes.map((size) => -size))
      : corpus.classes.indexOf(study.target);
  const help = `More labelled examples would help (${quoted(corpus.classes[label]!)} has ${corpus.classSizes[label]}), as might another modality, pretrained features, or labels on which coders agree more.`;
  const judgement =
    reason === 'too weak' ? 'The models are too weak to judge.' : 'No model reaches the floor.';
  return [`${judgement} ${score}`, help];
}

function refineSentences(summary: RunSummary, analysis: Analysis): string[] {
  const snrs = refinedSnrs(summary, analysis);
  if (!snrs) return [];
  return [
    `The SNR limits lie between levels that are several dB apart. To place them to 1 dB, run the same sweep with --snr ${snrs}; only the new levels are encoded.`,
  ];
}

/** The verdict in plain lines. */
export function verdictSentences(summary: RunSummary, analysis: Analysis): string[] {
  const { verdict, models } = analysis;
  const origin = summary.corpus.synthetic ? [SYNTHETIC] : [];
  const chosen = chosenOf(verdict, models);
  if (!chosen) {
    const floor = verdict.reason === 'too weak' ? [] : [floorSentence(summary, analysis)];
    return [...origin, ...noModelSentences(summary, analysis), ...floor];
  }
  return [
    ...origin,
    modelSentence(summary, verdict, chosen),
    ...conditionSentences(summary, analysis, chosen),
    regionSentence(summary, verdict),
    ...aloneSentences(summary, analysis),
    floorSentence(summary, analysis),
    ...refineSentences(summary, analysis),
  ];
}

export const SYNTHETIC = 'This corpus is synthetic: the figures describe the simulator, not real learners.';
