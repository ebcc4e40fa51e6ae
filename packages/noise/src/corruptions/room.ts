import { SAMPLE_RATE } from '@noisegrid/corpus';
import { powerOf } from '../frames.ts';
import { Random } from '../random.ts';
import type { Corruption } from './corruption.ts';
import { applyFilter, filterOf, type Filter } from './filter.ts';

/** A room of this many cubic metres, with the microphone this many metres from the speaker, stands for a reverberation time. */
const VOLUME = 200;
const DISTANCE = 1;

/** Samples between the direct sound and the first reflection: 5 ms. */
const FIRST_REFLECTION = 80;

/** Samples of a measured response that are kept before its direct sound: 2 ms. */
const LEAD = 32;

/** Speech has about equal power per hertz between these, none under, and falls by 9 dB an octave over them. */
const SPEECH_BAND = { from: 100, to: 500 };

/** A direct sound, then noise that falls by 60 dB in `seconds`. Their energies are as Sabine's formula has them. */
export function syntheticResponse(seconds: number, seed: number): Float32Array {
  const random = new Random(seed, 'room');
  const response = new Float32Array(FIRST_REFLECTION + Math.ceil(1.2 * seconds * SAMPLE_RATE));
  for (let tap = FIRST_REFLECTION; tap < response.length; tap++)
    response[tap] = random.normal() * 1000 ** (-(tap - FIRST_REFLECTION) / (seconds * SAMPLE_RATE));
  const criticalDistance = 0.057 * Math.sqrt(VOLUME / seconds);
  response[0] = (Math.sqrt(powerOf(response) * response.length) * criticalDistance) / DISTANCE;
  return response;
}

/** The gain in power that a filter gives to speech. */
function speechGain({ spectrum }: Filter): number {
  const size = spectrum.length / 2;
  let passed = 0;
  let total = 0;
  for (let bin = 0; bin <= size / 2; bin++) {
    const hertz = (bin * SAMPLE_RATE) / size;
    const weight = hertz < SPEECH_BAND.from ? 0 : Math.min(1, (SPEECH_BAND.to / hertz) ** 3);
    passed += weight * (spectrum[2 * bin]! ** 2 + spectrum[2 * bin + 1]! ** 2);
    total += weight;
  }
  return passed / total;
}

/** A response as a filter that neither delays speech nor changes its power. */
function roomFilter(response: Float32Array): Filter {
  const peak = response.reduce((most, tap) => Math.max(most, Math.abs(tap)), 0);
  const direct = response.findIndex((tap) => Math.abs(tap) >= peak / 2);
  const lead = Math.min(direct, LEAD);
  const filter = filterOf(response.subarray(direct - lead), lead);
  const scale = speechGain(filter) ** -0.5;
  return { ...filter, spectrum: filter.spectrum.map((value) => scale * value) };
}

/** A job passes clip after clip through one room. */
let last: { setting: unknown; seed: number; filter: Filter } | undefined;

/** An impulse response, or a reverberation time in seconds. */
export const room: Corruption<Float32Array | number> = {
  neutral: 0,
  apply(samples, setting, { seed }) {
    if (setting === 0) return samples;
    if (last?.setting !== setting || last.seed !== seed) {
      const response = typeof setting === 'number' ? syntheticResponse(setting, seed) : setting;
      last = { setting, seed, filter: roomFilter(response) };
    }
    return applyFilter(samples, last.filter);
  },
};
