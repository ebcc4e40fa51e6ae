import { SAMPLE_RATE } from '@noisegrid/corpus';
import { colouredNoise, decibels, powerOf, Random } from '@noisegrid/noise';
import type { State } from './dialogue.ts';
import type { Lesson, Turn } from './script.ts';

/** Pitch and its rise over the turn in semitones, level in dB, and how bright the voice is. */
const PROSODY: Record<State, { pitch: number; rise: number; level: number; brightness: number }> = {
  other: { pitch: 0, rise: -1.5, level: 0, brightness: 0.1 },
  confusion: { pitch: 0.5, rise: 5, level: -2, brightness: 0.06 },
  conflict: { pitch: 3.5, rise: -3.5, level: 4, brightness: 0.2 },
};

/** The first three formants of some vowels, in hertz, for a child. */
const VOWELS = [
  [400, 2900, 3600],
  [650, 2400, 3400],
  [950, 1500, 3100],
  [650, 1100, 3200],
  [450, 1250, 3250],
  [800, 1900, 3300],
];

/** The RMS of ordinary speech, which leaves room for loud turns under full scale. */
const LEVEL = 0.02;

/** A pulse train through three resonators, one vowel for each syllable. */
function speak({ start, end, shown }: Turn, ownPitch: number, random: Random): Float32Array {
  const prosody = PROSODY[shown.audio];
  const samples = new Float32Array(Math.round((end - start) * SAMPLE_RATE));
  const [pitch, rise] = [
    ownPitch + prosody.pitch + 1.2 * random.normal(),
    prosody.rise + 1.8 * random.normal(),
  ];
  const brightness = prosody.brightness * Math.exp(0.25 * random.normal());
  const syllables = Math.max(1, Math.round((end - start) / 0.22));
  let [phase, source] = [0, 0];
  for (let syllable = 0; syllable < syllables; syllable++) {
    const [from, to] = [syllable, syllable + 1].map((edge) =>
      Math.floor((edge * samples.length) / syllables),
    ) as [number, number];
    const semitones = (at: number): number => pitch + rise * (at / samples.length - 0.5);
    const wobble = 0.5 * random.normal();
    const [first, last] = [from, to].map(
      (at) => (27.5 * 2 ** ((semitones(at) + wobble) / 12)) / SAMPLE_RATE,
    ) as [number, number];
    const part = samples.subarray(from, to);
    for (let at = 0; at < part.length; at++) {
      phase += first + ((last - first) * at) / part.length;
      phase -= Math.floor(phase);
      part[at] = source += brightness * (0.5 - phase - source);
    }
    for (const formant of random.pick(VOWELS)) {
      const radius = Math.exp((-Math.PI * (120 + formant / 20)) / SAMPLE_RATE);
      const [b, c] = [2 * radius * Math.cos((2 * Math.PI * formant) / SAMPLE_RATE), -radius * radius];
      for (let at = 0, y1 = 0, y2 = 0; at < part.length; at++) {
        const y = (1 - b - c) * part[at]! + b * y1 + c * y2;
        y2 = y1;
        part[at] = y1 = y;
      }
    }
    const stress = random.uniform(0.75, 1.25) / Math.sqrt(powerOf(part));
    for (let at = 0; at < part.length; at++)
      part[at]! *= stress * Math.min(1, (6 * at) / part.length, (6 * (part.length - at)) / part.length);
  }
  const gain = (LEVEL * 10 ** ((prosody.level + 1.5 * random.normal()) / 20)) / Math.sqrt(powerOf(samples));
  for (let at = 0; at < samples.length; at++) samples[at]! *= gain;
  return samples;
}

let room: { seed: number; samples: Float32Array } | undefined;

/** A pair's recording, and the true SNR of each turn over its own span. */
export function recordAudio({ name, seed, snr, turns, seconds }: Lesson): {
  samples: Int16Array;
  snrs: number[];
} {
  const random = new Random(seed, 'voices', name);
  if (room?.seed !== seed) {
    // Pink noise alone swells and fades at its lowest frequencies, so it is mixed with white.
    const [pink, white] = (['pink', 'white'] as const).map(
      (colour) => colouredNoise(colour, [seed, 'room']).samples,
    );
    room = { seed, samples: pink!.map((sample, at) => (sample + white![at]!) * Math.SQRT1_2) };
  }
  const noise = room.samples;
  // A very noisy room turns the microphone down, so that nothing clips.
  const scale = 32767 * Math.min(1, 10 ** (snr / 20) * 4);
  const [gain, offset] = [LEVEL * 10 ** (-snr / 20), random.below(noise.length)];
  const samples = new Int16Array(Math.round(seconds * SAMPLE_RATE));
  for (let at = 0; at < samples.length; at++)
    samples[at] = Math.round(scale * gain * noise[(offset + at) & (noise.length - 1)]!);
  const pitches = [0, 1].map(() => 38 + 1.2 * random.normal());
  const snrs = turns.map((turn) => {
    const [speech, from] = [speak(turn, pitches[turn.seat]!, random), Math.round(turn.start * SAMPLE_RATE)];
    for (let at = 0; at < speech.length; at++)
      samples[from + at] = Math.max(
        -32767,
        Math.min(32767, samples[from + at]! + Math.round(scale * speech[at]!)),
      );
    return decibels(powerOf(speech) / gain ** 2);
  });
  return { samples, snrs };
}
