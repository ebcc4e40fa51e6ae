import { levelPhrase, listOf, usedAxes, type AxisName, type Line } from '@noisegrid/metrics';
import type { View } from './view.ts';

export const ADDED_SNR = 'SNR (dB), speech over added noise';

export function lineLabel({ axis, name, measured }: Line): string {
  if (axis === 'face') return `share of frames kept, ${name}`;
  if (axis === 'wer') return `${measured ? 'measured' : 'given'} word error rate (WER)`;
  return measured ? 'measured SNR (dB), speech over all noise' : ADDED_SNR;
}

/** The levels at which the axes stand while the `varied` ones move. */
export function fixedLevels({ data: { levels }, face }: View, varied: AxisName[]): string[] {
  return usedAxes(levels)
    .filter((axis) => !varied.includes(axis))
    .map((axis) => levelPhrase(levels, axis, axis === 'face' ? face : 0));
}

/** What a figure needs to say to stand alone, and a file name that tells it from every other. */
export function describeFigure(view: View, title: string, varied: AxisName[]) {
  const { noise } = view.data;
  const fixed = fixedLevels(view, varied);
  const sentences = [
    `Trained ${view.result.training}${fixed.length > 0 ? `, scored with ${listOf(fixed)}` : ''}.`,
  ];
  if (varied.includes('wer') && noise.text) sentences.push(`Word errors: ${noise.text}.`);
  if (varied.includes('snr')) sentences.push(`Added noise: ${noise.audio}.`);
  const { model, training } = view.result;
  const face = varied.includes('face') ? '' : (view.data.levels.face[view.face]?.level ?? '');
  const name = [title, title.includes(model) ? '' : model, training, face, 'floor', view.floor.toFixed(3)];
  return { title, subtitle: sentences.join(' '), name: name.join(' ') };
}
