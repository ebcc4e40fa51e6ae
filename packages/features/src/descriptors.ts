import { FRAME, SPECTRAL, SpectralFrame } from './spectral.ts';
import { VOICE_WINDOW, VOICED, VoiceFrame } from './voice.ts';

/** The 25 low-level descriptors of eGeMAPS (Eyben et al. 2016), from their published definitions. */
export const DESCRIPTORS = [...SPECTRAL, ...VOICED];

const HOP = FRAME / 2;

/** How far the voice window reaches before its 20 ms frame. */
const LEAD = (VOICE_WINDOW - FRAME) / 2;

let analysers: { spectral: SpectralFrame; voice: VoiceFrame } | undefined;

function padded(samples: Float32Array, length: number): Float32Array {
  const longer = new Float32Array(length + 2 * LEAD);
  longer.set(samples.subarray(0, length), LEAD);
  return longer;
}

/**
 * Calls `visit` with the descriptors of `speech + gain × noise` for each gain, every 20 ms: spectral ones averaged
 * over two frames 10 ms apart, and voice ones from the second. Those of an unvoiced moment are left as they were.
 */
export function eachDescriptorFrame(
  speech: Float32Array,
  noise: Float32Array,
  gains: number[],
  visit: (level: number, values: Float64Array, voiced: boolean) => void,
): void {
  if (!analysers) {
    const spectral = new SpectralFrame();
    analysers = { spectral, voice: new VoiceFrame(spectral.spectrum) };
  }
  const { spectral, voice } = analysers;
  const [signal, added] = [padded(speech, speech.length), padded(noise, speech.length)];
  const levels = gains.map((gain) => ({
    gain,
    last: SpectralFrame.memory(),
    values: new Float64Array(DESCRIPTORS.length),
  }));
  for (let from = 0; from + HOP + FRAME <= speech.length; from += 2 * HOP) {
    spectral.analyse(signal, added, LEAD + from);
    for (const { gain, last, values } of levels) {
      for (let at = 0; at < SPECTRAL.length; at++) values[at] = 0;
      spectral.describe(gain, last, 0.5, values);
    }
    spectral.analyse(signal, added, LEAD + from + HOP);
    voice.analyse(signal, added, from + HOP);
    for (let level = 0; level < levels.length; level++) {
      const { gain, last, values } = levels[level]!;
      spectral.describe(gain, last, 0.5, values);
      visit(level, values, voice.describe(gain, values, SPECTRAL.length));
    }
  }
}
