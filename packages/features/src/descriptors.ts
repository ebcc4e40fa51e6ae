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

const BLOCK_MOMENTS = BLOCK_FRAMES / 2;

/** The samples that one block's windows cover, of speech and of noise. */
const signal = new Float64Array(BLOCK_MOMENTS * FRAME + VOICE_WINDOW);
const added = new Float64Array(signal.length);

/** Copies the samples of the block that starts at `moment`. Outside the clip's `length` there is silence. */
function loadBlock(samples: Float32Array, length: number, moment: number, block: Float64Array): void {
  const start = moment * FRAME - LEAD;
  const inside = samples.subarray(Math.max(0, start), Math.min(length, start + block.length));
  block.fill(0).set(inside, Math.max(0, -start));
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
  const frames = new SpectralFrames(gains);
  const values = new Float64Array(VOICED.length);

  /** `from` is where its first frame's voice window would start in the block. */
  function describeMoment(moment: number, from: number): void {
    for (let frame = 0; frame < 2; frame++) {
      spectrum.analyse(signal, added, LEAD + from + frame * HOP);
      frames.add(spectrum);
    }
    voice.analyse(signal, added, from + HOP);
    for (let level = 0; level < gains.length; level++)
      if (voice.describe(gains[level]!, values)) visit.voiced(level, values, moment);
  }
  const moments = momentsIn(speech);
  for (let first = 0; first < moments; first += BLOCK_MOMENTS) {
    loadBlock(speech, speech.length, first, signal);
    loadBlock(noise, speech.length, first, added);
    for (let moment = first; moment < Math.min(moments, first + BLOCK_MOMENTS); moment++)
      describeMoment(moment, (moment - first) * FRAME);
    await frames.describe(visit.spectral);
  }
}
