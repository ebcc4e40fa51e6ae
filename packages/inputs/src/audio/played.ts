import {
  hashFile,
  InputError,
  rangeOf,
  readAudio,
  resolvePath,
  SAMPLE_RATE,
  samplesIn,
} from '@noisegrid/corpus';
import { argmax } from '@noisegrid/metrics';
import { hasDevice, inRoom, mix, noiseClip, noiseGain, powerOf, throughDevice } from '@noisegrid/noise';
import type { Condition } from '@noisegrid/study';
import { keyOf } from '@noisegrid/tasks';
import type { Clip, Piece, PlayedPieces, SoundPlan } from '../planning/sounds.ts';
import type { Survey } from '../survey/survey.ts';
import { decodingSeconds } from './clips.ts';
import { planNoise, type Mixtures } from './noise.ts';
import { pieceSeconds, piecesOf } from './pieces.ts';
import { openRecording } from './recordings.ts';

/** One piece in a condition. */
export interface Played extends Mixtures {
  piece: Piece;
  /** Its sound at the SNR with this place in the list, after the device. */
  mixtureAt: (level: number) => Float32Array;
  /** One of its clips' part of any such sound. */
  cut: (clip: Clip, sound: Float32Array) => Float32Array;
}

async function play(piece: Piece, { acoustics, snrs, beds, seed }: PlayedPieces): Promise<Played> {
  const { span, clips, power } = piece;
  const first = clips[0]!;
  const recording = await openRecording(first.audio);
  const whole = span ? samplesIn(recording.length, span) : rangeOf(recording.length, first.audio)!;
  const dry = await recording.read(whole);
  const { length } = dry;
  const speech = inRoom(dry, acoustics, { power, seed, id: first.id });
  const noise = beds.length > 0 ? noiseClip(beds, first, length, [seed]) : new Float32Array(length);
  const gains = snrs.map((snr) => noiseGain(power, snr));
  function mixtureAt(level: number): Float32Array {
    const gain = gains[level]!;
    return throughDevice(mix(speech, noise, gain), acoustics, {
      power: power + gain ** 2,
      seed,
      id: first.id,
    });
  }
  function cut(clip: Clip, sound: Float32Array): Float32Array {
    const { from, to } = rangeOf(recording.length, clip.audio)!;
    return sound.subarray(from - whole.from, to - whole.from);
  }
  return { piece, speech, noise, gains, mixtureAt, cut };
}

/** Plays each piece in turn. */
export async function* playPieces(input: PlayedPieces): AsyncGenerator<Played> {
  for (const piece of input.pieces) yield play(piece, input);
}

/** The mixtures of the pieces' clips, which are numbered through all pieces. A clip may come once for each SNR, in order. */
export async function* playedMixtures(input: PlayedPieces): AsyncGenerator<[number, Mixtures]> {
  let first = 0;
  for await (const { piece, speech, noise, gains, mixtureAt, cut } of playPieces(input)) {
    const { clips } = piece;
    if (hasDevice(input.acoustics)) {
      // A device is not linear, so its levels share no work.
      for (const level of gains.keys()) {
        const mixture = mixtureAt(level);
        for (const [place, clip] of clips.entries()) {
          const samples = cut(clip, mixture);
          yield [first + place, { speech: samples, noise: new Float32Array(samples.length), gains: [0] }];
        }
      }
    } else {
      for (const [place, clip] of clips.entries())
        yield [first + place, { speech: cut(clip, speech), noise: cut(clip, noise), gains }];
    }
    first += clips.length;
  }
}

/** Seconds. No room in which people talk rings for longer. */
const LONGEST_RESPONSE = 10;

async function readResponse(survey: Survey, path: string): Promise<{ samples: Float32Array; hash: string }> {
  const file = resolvePath(survey.study.folder, path);
  // The mean of two ears is no room's response.
  const samples = await readAudio(file, 0);
  const fix = "Give a room's impulse response, or its reverberation time in seconds.";
  if (!samples.some(Boolean)) throw new InputError({ file, cause: 'the impulse response is silent.', fix });
  const seconds = samples.length / SAMPLE_RATE;
  if (seconds > LONGEST_RESPONSE) {
    const cause = `it lasts ${seconds.toFixed(0)} s; the limit for an impulse response is ${LONGEST_RESPONSE} s.`;
    throw new InputError({ file, cause, fix });
  }
  if (!isImpulsive(samples))
    throw new InputError({
      file,
      cause: 'it does not die away after a peak, as an impulse response does.',
      fix,
    });
  const hash = await hashFile(file);
  survey.hashes.set(file, hash);
  return { samples, hash };
}

/** Whether a sound is far stronger just after its peak than overall, or is too short to be anything but a response. */
function isImpulsive(samples: Float32Array): boolean {
  const peak = argmax(samples.map(Math.abs));
  const tail = samples.subarray(peak + SAMPLE_RATE / 2);
  const burst = powerOf(samples.subarray(peak, peak + SAMPLE_RATE / 100));
  const before = samples.subarray(0, Math.max(0, peak - SAMPLE_RATE / 10));
  return [tail, before].every((part) => part.length === 0 || powerOf(part) < burst / 100);
}

export async function planSound(survey: Survey, condition: Condition, seed: number): Promise<SoundPlan> {
  const { snrs, room, band, clip, dropouts } = condition;
  const response = typeof room === 'string' ? await readResponse(survey, room) : undefined;
  const acoustics = { room: response?.samples ?? (room as number | undefined), band, clip, dropouts };
  const noise = await planNoise(survey, seed, snrs.some(Number.isFinite));
  const clipsIn = (pieces: Piece[]): Clip[] => pieces.flatMap(({ clips }) => clips);
  const filters = Number(room !== undefined) + (band ? snrs.length : 0);
  return {
    pieces: piecesOf(survey),
    snrs,
    beds: noise.beds,
    keyOf(pieces) {
      const spans = pieces.map(({ span }) => span);
      return keyOf(noise.keyOf(clipsIn(pieces)), spans, { ...acoustics, room: response?.hash ?? room });
    },
    seconds(pieces) {
      const length = pieces.reduce((sum, piece) => sum + pieceSeconds(survey, piece), 0);
      return decodingSeconds(length) + length * filters * 1.5e-3;
    },
    input: async (pieces, get) => ({ pieces, acoustics, snrs, beds: await get(noise.beds), seed }),
  };
}
