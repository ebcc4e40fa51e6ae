import { AXES, type AxisName, type RunSummary } from '@noisegrid/metrics';
import { renderBlocks, type Block } from './document.ts';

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
            const weightOf = (other: AxisName): number => axes[other]![other === axis ? place : 0]!;
            const total = read.reduce((sum, other) => sum + weightOf(other), 0);
            return read.map((other) => ({
              x: axis === 'wer' ? level! : String(level ?? 'clean'),
              y: weightOf(other) / total,
              series: MODALITY_OF[other],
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
  if (charts.length === 0) return [];
  return [
    {
      html: `<details><summary>How the fusions weigh the modalities</summary>${renderBlocks(charts)}</details>`,
    },
  ];
}
