import { firstFrom, median } from '@noisegrid/corpus';
import { floorAround, type Floor } from './floor.ts';
import { ACTIVITY_FRAME, framesOf, type Frames } from './frames.ts';
import { bordersMuting, seemsGated } from './gate.ts';
import { roomOf, type Range, type Room } from './room.ts';
import { decibels, type Powers, type UnknownSnr } from './snr.ts';

/** A pause that only the sound vouches for may be a soft word, unless it is this many dB under the speech or looks like noise. */
const SURELY_PAUSE = 25;
const looksLikeNoise = ({ unevenness, height }: Floor): boolean => unevenness < 2.5 && height < 14;

/** Speech under this share of the noise (−13 dB) cannot be told from none. */
const ABSENT = 0.05;

/** From this SNR up, the detector finds all of an utterance's speech. Under it, the words that it misses still take time. */
const DETECTABLE = 20;

/** What one utterance shows, before its recording's other utterances are weighed. */
interface Reading {
  /** The mean power of its detected speech with the noise, or of all of it if none is detected. */
  sound: number;
  floor?: Floor;
  /** Of the speech alone. It may be negative where there is little. */
  speech: number;
  muted: boolean;
}

const framesOfRange = ({ numbers }: Frames, { from, to }: Range): Range => ({
  from: firstFrom(numbers, from / ACTIVITY_FRAME - 0.5),
  to: firstFrom(numbers, to / ACTIVITY_FRAME - 0.5),
});

const meanOver = (values: Float64Array, frames: number[]): number =>
  frames.reduce((sum, frame) => sum + values[frame]!, 0) / frames.length;

/** The power of the speech in some frames: their energy over the floor, spread over the time for which speech lasts. */
function speechPower({ power, detected }: Room, frames: number[], floor: number): number {
  if (frames.length === 0) return 0;
  const active = frames.filter((frame) => detected[frame]);
  const snr = decibels(meanOver(power, active) / floor - 1);
  const trust = snr > 0 ? Math.min(1, snr / DETECTABLE) : 0;
  const activeShare = 1 - trust * (1 - active.length / frames.length);
  return (meanOver(power, frames) - floor) / activeShare;
}

function readUtterance(room: Room, utterance: Range): Reading {
  const frames = Array.from({ length: utterance.to - utterance.from }, (_, at) => utterance.from + at);
  const active = frames.filter((frame) => room.detected[frame]);
  const sound = meanOver(room.power, active.length > 0 ? active : frames);
  const spoken = frames.filter((frame) => !room.pauses[frame]);
  const muted = spoken.length > 0 && bordersMuting(room, { from: spoken[0]!, to: spoken.at(-1)! + 1 });
  const readAgainst = (floor: Floor | undefined, during: number[]): Reading => ({
    sound,
    floor,
    speech: floor ? speechPower(room, during, floor.power) : NaN,
    muted,
  });

  // A long utterance may never dip to the noise, and then only the gaps right beside it can tell.
  const gap =
    floorAround(room, utterance, { silent: room.gaps, reach: 5, least: 0.05 }) ??
    floorAround(room, utterance, { silent: room.gaps, reach: 1.5, least: 0.1, anyLevel: true });
  if (gap) return readAgainst(gap, frames);
  const pause = floorAround(room, utterance, { silent: room.pauses, reach: 5, least: 0.2, steady: true });
  if (pause && (decibels(sound / pause.power) > SURELY_PAUSE || (!muted && looksLikeNoise(pause))))
    return readAgainst(pause, spoken);
  return readAgainst(floorAround(room, utterance, { silent: room.gaps, reach: 30, least: 0.05 }), frames);
}

function powersOf({ sound, floor, speech, muted }: Reading, recording?: UnknownSnr): Powers {
  const unknown = (cause: UnknownSnr): Powers => ({ speech: sound, floor: NaN, unknown: cause });
  if (recording) return unknown(recording);
  if (!floor) return unknown(muted ? 'gated pauses' : 'no pause');
  const least = ABSENT * floor.power;
  if (speech < least && floor.error < 2 * least) return unknown('no speech');
  // Speech that is lost in the swell of the noise is weaker than that swell, but by how much cannot be seen.
  return { speech: Math.max(speech, floor.error / 2, least), floor: floor.power };
}

/** What keeps a whole recording from being measured. One utterance is too little to show it. */
function faultOf(room: Room, utterances: Range[], readings: Reading[]): UnknownSnr | undefined {
  const gated = utterances.filter((utterance) => seemsGated(room, utterance));
  if (gated.length > utterances.length / 2) return 'gated pauses';
  const measured = readings.filter(({ floor }) => floor);
  const ratios = measured.map(({ speech, floor }) => speech / floor!.power);
  const isDead = median(ratios) < ABSENT && ratios.every((ratio) => ratio < 2);
  return isDead ? 'no speech' : undefined;
}

/**
 * The speech and the noise of each utterance of one recording, given in samples. `speech` is a detector's output.
 * An utterance that is all muted gets undefined.
 */
export function measureUtterances(
  samples: Float32Array,
  speech: Uint8Array,
  utterances: Range[],
): (Powers | undefined)[] {
  const frames = framesOf(samples);
  const ranges = utterances.map((range) => framesOfRange(frames, range));
  const live = ranges.filter(({ from, to }) => to > from);
  const room = roomOf(frames, speech, live);
  const readings = live.map((range) => readUtterance(room, range));
  const fault = faultOf(room, live, readings);
  const powers = new Map(live.map((range, at) => [range, powersOf(readings[at]!, fault)]));
  return ranges.map((range) => powers.get(range));
}
