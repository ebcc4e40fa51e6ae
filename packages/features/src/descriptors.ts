import type { Spectrum } from './spectra.ts';
import { FRAME, shortSpectrum } from './spectral-sums.ts';
import { BLOCK_FRAMES, SPECTRAL, SpectralFrames } from './spectral.ts';
import { VOICE_WINDOW, VOICED, VoiceFrame } from './voice.ts';

/** The 25 low-level descriptors of eGeMAPS (Eyben et al. 2016), from their published definitions. */
export const DESCRIPTORS = [...SPECTRAL, ...VOICED];

const HOP = FRAME / 2;

/** How far the voice window reaches before its 20 ms frame. */
const LEAD = (VOICE_WINDOW - FRAME) / 2;

let analysers: { spectrum: Spectrum; voice: VoiceFrame } | undefined;

function padded(samples: Float32Array, length: number): Float64Array {
  const longer = new Float64Array(length + 2 * LEAD);
  longer.set(samples.subarray(0, length), LEAD);
  return longer;
}

/** A clip is described every 20 ms, at this many moments. */
export const momentsIn = ({ length }: Float32Array): number =>
  Math.max(0, Math.floor((length - HOP) / FRAME));

/** Takes a clip's descriptors. Each level's moments come in order, and `values` is used again. */
export interface DescriptorVisitor {
  /** Every moment's: the means of two frames 10 ms apart. */
  spectral: (level: number, values: Float64Array) => void;
  /** A voiced moment's, from the second of its frames. */
  voiced: (level: number, values: Float64Array, moment: number) => void;
}

/** Describes `speech + gain × noise` for each gain. */
export async function describeMixtures(
  speech: Float32Array,
  noise: Float32Array,
  gains: number[],
  visit: DescriptorVisitor,
): Promise<void> {
  if (!analysers) {
    const spectrum = shortSpectrum();
    analysers = { spectrum, voice: new VoiceFrame(spectrum) };
  }
  const { spectrum, voice } = analysers;
  const signal = padded(speech, speech.length);
  const added = padded(noise, speech.length);
  const frames = new SpectralFrames(gains);
  const values = new Float64Array(VOICED.length);

  function describeMoment(moment: number): void {
    for (let frame = 0; frame < 2; frame++) {
      spectrum.analyse(signal, added, LEAD + moment * FRAME + frame * HOP);
      frames.add(spectrum);
    }
    voice.analyse(signal, added, moment * FRAME + HOP);
    for (let level = 0; level < gains.length; level++)
      if (voice.describe(gains[level]!, values)) visit.voiced(level, values, moment);
  }
  const moments = momentsIn(speech);
  for (let moment = 0; moment < moments;) {
    const end = Math.min(moments, moment + BLOCK_FRAMES / 2);
    while (moment < end) describeMoment(moment++);
    await frames.describe(visit.spectral);
  }
}
