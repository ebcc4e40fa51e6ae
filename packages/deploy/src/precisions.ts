import type { EncoderSettings, Study } from '@noisegrid/study';

/** Gives each encoder that names no precision the one that `precisionOf` has for it, if any. */
export function withPrecisions(
  features: Study['features'],
  precisionOf: (modality: 'text' | 'audio') => EncoderSettings['precision'],
): Study['features'] {
  const pinned = { ...features };
  for (const modality of ['text', 'audio'] as const) {
    const precision = precisionOf(modality);
    if (!precision) continue;
    const given = features[modality];
    pinned[modality] = { precision, ...(typeof given === 'string' ? { model: given } : given) };
  }
  return pinned;
}
