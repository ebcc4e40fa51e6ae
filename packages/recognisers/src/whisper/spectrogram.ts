import { SAMPLE_RATE } from '@noisegrid/corpus';
import * as tf from '@tensorflow/tfjs-core';
import { POSITIONS } from './settings.ts';

const FRAME = 400;
const HOP = 160;
const BINS = FRAME / 2 + 1;
const FRAMES = 2 * POSITIONS;

/** A frame reaches into the two hops after its own. */
export const PADDED_SHAPE = [FRAMES + 2, HOP];

/** A window filled to 30 s with silence, and mirrored at both ends so that each frame is centred on its hop. */
export function padded(window: Float32Array): Float32Array {
  const samples = new Float32Array((FRAMES + 2) * HOP);
  const first = FRAME / 2;
  const last = first + FRAMES * HOP - 1;
  samples.set(window, first);
  for (let step = 1; step <= first; step++) samples[first - step] = samples[first + step]!;
  for (let step = 1; last + step < samples.length; step++) samples[last + step] = samples[last - step]!;
  return samples;
}

function matrix(rows: number, columns: number, valueAt: (row: number, column: number) => number): tf.Tensor {
  const values = Float32Array.from({ length: rows * columns }, (_, index) =>
    valueAt(Math.floor(index / columns), index % columns),
  );
  return tf.tensor(values, [rows, columns]);
}

/** The real or imaginary half of a Fourier transform under a Hann window. */
const fourier = (wave: (angle: number) => number): tf.Tensor =>
  matrix(FRAME, BINS, (sample, bin) => {
    const angle = (2 * Math.PI * sample) / FRAME;
    return 0.5 * (1 - Math.cos(angle)) * wave(angle * bin);
  });

/** Triangles of equal area on Slaney's mel scale, which is linear up to 1 kHz (15 mels) and logarithmic from there. */
function melFilters(bands: number): tf.Tensor {
  const logStep = Math.log(6.4) / 27;
  const highest = 15 + Math.log(SAMPLE_RATE / 2 / 1000) / logStep;
  function edge(index: number): number {
    const mel = (highest * index) / (bands + 1);
    return mel < 15 ? (1000 * mel) / 15 : 1000 * Math.exp(logStep * (mel - 15));
  }
  return matrix(BINS, bands, (bin, band) => {
    const hertz = (bin * SAMPLE_RATE) / FRAME;
    const rising = (hertz - edge(band)) / (edge(band + 1) - edge(band));
    const falling = (edge(band + 2) - hertz) / (edge(band + 2) - edge(band + 1));
    return (2 * Math.max(0, Math.min(rising, falling))) / (edge(band + 2) - edge(band));
  });
}

/** Whisper's input, `[frames, bands]`: log mel powers within 80 dB of the window's greatest. */
export function spectrogram(hops: tf.Tensor, bands: number): tf.Tensor {
  const frames = tf.concat(
    [0, 1, 2].map((hop) => tf.slice(hops, [hop, 0], [FRAMES, Math.min(HOP, FRAME - hop * HOP)])),
    1,
  );
  const power = tf.add(
    tf.square(tf.matMul(frames, fourier(Math.cos))),
    tf.square(tf.matMul(frames, fourier(Math.sin))),
  );
  const bels = tf.div(tf.log(tf.maximum(tf.matMul(power, melFilters(bands)), 1e-10)), Math.LN10);
  return tf.div(tf.add(tf.maximum(bels, tf.sub(tf.max(bels), 8)), 4), 4);
}
