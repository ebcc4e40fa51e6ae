import { classMetric, formatScore, levelPhrase, listOf, usedAxes, type Position } from '@noisegrid/metrics';
import { element, withClass } from './dom.ts';
import { tableOf } from './table.ts';
import { confusionAt, isSafeAt, metricName, scoreAt, type View } from './view.ts';

function describePosition({ data: { levels }, result }: View, position: Position): string {
  const phrases = usedAxes(levels)
    .filter((axis) => result.axes.includes(axis))
    .map((axis) => levelPhrase(levels, axis, position[axis]));
  const snr = result.axes.includes('snr') ? levels.snr[position.snr]!.measured : null;
  const measured = snr === null ? '' : ` The measured SNR is ${snr.toFixed(1)} dB.`;
  return `${result.model}, trained ${result.training}, with ${listOf(phrases)}.${measured}`;
}

/** One cell's score, whether it is safe, and its confusion matrix. */
export function describeCell(view: View, position: Position): HTMLElement[] {
  const { data, result } = view;
  const score = `${metricName(view)} ${formatScore(scoreAt(view, result, position))}`;
  const safety = isSafeAt(view, position)
    ? 'Safe: the whole 95% interval is at or over'
    : 'Not safe: the 95% interval reaches under';
  const rows = confusionAt(view, position).map((counts, label) => [
    data.classes[label]!,
    ...counts.map(String),
    formatScore(scoreAt(view, result, position, classMetric(label))),
  ]);
  return [
    withClass('score', element('p', element('b', score))),
    element('p', `${safety} the floor of ${view.floor.toFixed(3)}.`),
    withClass('note', element('p', describePosition(view, position))),
    tableOf([['true ↓ answered →', ...data.classes, 'F1'], ...rows]),
  ];
}
