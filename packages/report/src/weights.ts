import { AXES, type AxisName, type RunSummary } from '@noisegrid/metrics';
import type { Block } from './document.ts';

const MODALITY_OF = { wer: 'text', snr: 'audio', face: 'face' };
const TITLES = { wer: 'WER', snr: 'added-noise SNR (dB)', face: 'faces tracked' };

/** How adaptive fusion shares its weight out along each axis, with the other axes at their cleanest. */
export function weightBlocks({ weights, levels }: RunSummary): Block[] {
  const charts = weights
    .filter(({ model }) => !model.startsWith('adaptive-constant'))
    .flatMap(({ model, training, axes }) => {
      const read = AXES.filter((axis) => axes[axis]);
      return read
        .filter((axis) => levels[axis].length > 1)
        .map((axis): Block => {
          const points = levels[axis].flatMap(({ level }, place) => {
            const weightOf = (own: AxisName): number => axes[own]![own === axis ? place : 0]!;
            const total = read.reduce((sum, own) => sum + weightOf(own), 0);
            return read.map((own) => ({
              x: axis === 'wer' ? level! : String(level ?? 'clean'),
              y: weightOf(own) / total,
              series: MODALITY_OF[own],
            }));
          });
          return {
            chart: {
              kind: 'lines',
              title: `Weights of ${model}, trained ${training}, against ${axis === 'face' ? 'face level' : axis.toUpperCase()}`,
              x: TITLES[axis],
              y: 'share of the mean weight',
              points,
            },
          };
        });
    });
  return charts.length > 0 ? [{ heading: 'How the fusions weigh the modalities' }, ...charts] : [];
}
