import { SAMPLE_RATE } from '@noisegrid/corpus';
import type { Encoder } from './batches.ts';

/** Attention grows with the square of a clip's length, so a longer clip is encoded in equal pieces, which are averaged. */
const LONGEST = 30 * SAMPLE_RATE;

export function standardised(samples: Float32Array): Float32Array {
  let [sum, squares] = [0, 0];
  for (let at = 0; at < samples.length; at++) {
    sum += samples[at]!;
    squares += samples[at]! * samples[at]!;
  }
  const mean = sum / samples.length;
  const scale = (squares / samples.length - mean * mean + 1e-7) ** -0.5;
  const out = new Float32Array(samples.length);
  for (let at = 0; at < samples.length; at++) out[at] = (samples[at]! - mean) * scale;
  return out;
}

/** Prepares clips as the model's makers did, and keeps them to a length that it can take. */
export function onClips(inner: Encoder<Float32Array>, normalise = true): Encoder<Float32Array> {
  return {
    dispose: () => inner.dispose(),
    async encode(clips) {
      const pieces = clips.map((clip) => {
        const [samples, count] = [normalise ? standardised(clip) : clip, Math.ceil(clip.length / LONGEST)];
        return Array.from({ length: count }, (_, at) =>
          samples.subarray(
            Math.floor((at * clip.length) / count),
            Math.floor(((at + 1) * clip.length) / count),
          ),
        );
      });
      const vectors = await inner.encode(pieces.flat());
      return pieces.map(({ length }) => {
        const own = vectors.splice(0, length);
        return own[0]!.map((_, column) => own.reduce((sum, vector) => sum + vector[column]!, 0) / length);
      });
    },
  };
}
