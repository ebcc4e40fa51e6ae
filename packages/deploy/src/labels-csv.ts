import { formatCsv } from '@noisegrid/corpus';
import { decimal } from '@noisegrid/outputs';
import type { Manifest } from './format.ts';
import type { Prediction } from './predict.ts';

/** labels.csv. */
export function predictionsCsv({ classes }: Manifest, predictions: Prediction[]): string {
  const weighed = Object.keys(predictions[0]?.weights ?? {});
  const header = [
    'id',
    'predicted',
    ...classes.map((name) => `p_${name}`),
    'known_terms',
    'snr',
    'speaker_tracked',
    'listener_tracked',
    ...weighed.map((modality) => `weight_${modality}`),
    'safe',
    'why_not',
  ];
  const rows = predictions.map(
    ({ id, label, probabilities, knownTerms, snr, tracked, weights = {}, unsafe }) => {
      const quality = [knownTerms, snr, tracked?.speaker ?? null, tracked?.listener ?? null];
      const figures = [...probabilities, ...quality, ...Object.values(weights)];
      return [id, label, ...figures.map(decimal), Number(!unsafe), unsafe];
    },
  );
  return formatCsv([header, ...rows]);
}
