import type { Analysis } from '../analysis.ts';
import { lineOfPath, type ConditionScore, type PathLimit } from '../conditions.ts';
import { isSameModel, type AxisName, type Named, type RunSummary } from '../results.ts';
import { formatScore, limitPlace, listOf, percent } from '../wording.ts';
import { MODALITY_OF, MOST_NAMED, quoted, titleOf } from './names.ts';

const axesOf = ({ models }: RunSummary, named: Named): AxisName[] =>
  models.find((model) => isSameModel(model, named))!.axes;

function levelWords({ snr, measuredWer, tracked, changes }: ConditionScore): string {
  const measures = measuredWer ? [`WER ${measuredWer.toFixed(2)}`] : [];
  if (tracked !== null && changes.includes('face'))
    measures.push(`faces tracked ${percent(tracked)} of the time`);
  const level = snr === null ? 'with no added noise' : `at ${snr} dB`;
  return measures.length > 0 ? `${level} (${measures.join(', ')})` : level;
}

/** Of a set-up that changes nothing that the chosen model reads: what it does to the best model that it reaches. */
function unreadSentence(summary: RunSummary, scores: ConditionScore[]): string {
  const changed = [...new Set(scores.flatMap(({ changes }) => changes))];
  const opening = `${quoted(scores[0]!.condition)} changes only the ${listOf(changed.map((axis) => MODALITY_OF[axis]))}, which this model does not read.`;
  const reached = scores.filter((score) =>
    axesOf(summary, score).some((axis) => score.changes.includes(axis)),
  );
  const cleanest = ({ score, loss }: ConditionScore): number => score.value + loss.value;
  const [best] = reached.sort((a, b) => cleanest(b) - cleanest(a));
  if (!best) return opening;
  const first = reached.find((score) => isSameModel(score, best))!;
  return `${opening} It takes ${titleOf(first, summary)}, from ${cleanest(first).toFixed(3)} to ${formatScore(first.score)} ${levelWords(first)}.`;
}

/** Whether one real set-up is good enough for a model, from its scores there, cleanest first. */
function conditionSentence(scores: ConditionScore[], path?: PathLimit): string {
  const first = scores[0]!;
  const name = quoted(first.condition);
  const unsafe = scores.findIndex(({ safe }) => !safe);
  if (!path || unsafe === 0) {
    const judgement = first.safe
      ? 'is good enough: the model is safe'
      : 'is not good enough: the model is not safe';
    return `${name} ${judgement} ${levelWords(first)}, where it scores ${formatScore(first.score)}.`;
  }
  if (unsafe < 0)
    return `${name} is good enough: the model is safe at all its SNRs, and last ${levelWords(scores.at(-1)!)}.`;
  const limit = `the limit along that path is ${limitPlace(lineOfPath(path), path.limit)}`;
  return `With ${name} it is safe ${levelWords(scores[unsafe - 1]!)}, but not ${levelWords(scores[unsafe]!)}; ${limit}.`;
}

export function conditionSentences(
  summary: RunSummary,
  { conditions, paths }: Analysis,
  chosen: Named,
): string[] {
  const scores = conditions.filter((score) => isSameModel(score, chosen));
  scores.sort((a, b) => (b.snr ?? Number.MAX_VALUE) - (a.snr ?? Number.MAX_VALUE));
  const names = [...new Set(conditions.map(({ condition }) => condition))];
  const sentences = names.slice(0, MOST_NAMED).flatMap((name) => {
    const inCondition = scores.filter(({ condition }) => condition === name);
    const changed = inCondition.flatMap(({ changes }) => changes);
    if (changed.length > 0 && !axesOf(summary, chosen).some((axis) => changed.includes(axis)))
      return unreadSentence(
        summary,
        conditions.filter(({ condition }) => condition === name),
      );
    const path = paths.find((other) => other.condition === name && isSameModel(other, chosen));
    if (inCondition.length === 0) return [];
    const isTextUnread = changed.includes('wer') && !axesOf(summary, chosen).includes('wer');
    const aside = isTextUnread ? ' The model reads no text, so the words do not count.' : '';
    return conditionSentence(inCondition, path) + aside;
  });
  return names.length > MOST_NAMED
    ? [...sentences, 'The other conditions are in conditions.csv.']
    : sentences;
}
