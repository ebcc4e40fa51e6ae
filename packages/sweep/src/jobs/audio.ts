import { cutAudio, Log, readAudio, SAMPLE_RATE, type Problem } from '@noisegrid/corpus';
import { sileroDetector } from '@noisegrid/encoders';
import { acousticFeatures } from '@noisegrid/features';
import {
  centred,
  detectSpeech,
  hasSound,
  measureUtterances,
  noiseClip,
  Random,
  TALKER_SECONDS,
  unitPower,
  type Bed,
  type Powers,
} from '@noisegrid/noise';
import { bySource, readClips, type Clip } from './clips.ts';

export interface ClipMeasure {
  /** Absent if the clip is silent or too short. */
  powers?: Powers;
  seconds: number;
  /** Of the whole file. */
  fileSeconds: number;
  /** Its times lie past the end of the file. */
  outside: boolean;
}

/** Measures the clips that are cut from one recording. */
async function measureClips(recording: Float32Array, clips: Clip[], silero?: string): Promise<ClipMeasure[]> {
  const speech = await (silero ? sileroDetector(silero) : detectSpeech)(recording);
  const cuts = clips.map((clip) => cutAudio(recording, clip.audio));
  const ranges = cuts.map((samples) => {
    if (!samples) return { from: 0, to: 0 };
    const from = (samples.byteOffset - recording.byteOffset) / samples.BYTES_PER_ELEMENT;
    return { from, to: from + samples.length };
  });
  const powers = measureUtterances(recording, speech, ranges);
  return cuts.map((samples, clip) => ({
    powers: samples && hasSound(samples) ? powers[clip] : undefined,
    seconds: (samples?.length ?? 0) / SAMPLE_RATE,
    fileSeconds: recording.length / SAMPLE_RATE,
    outside: !samples,
  }));
}

/** Decodes every file, finds its speech, and measures each clip against the noise around it. */
export async function measureAudio({
  clips,
  silero,
}: {
  clips: Clip[];
  silero?: string;
}): Promise<{ clips: (ClipMeasure | undefined)[]; problems: Omit<Problem, 'file'>[]; broken: number[] }> {
  const measures = new Map<Clip, ClipMeasure>();
  const log = new Log();
  const broken: number[] = [];
  for (const own of bySource(clips)) {
    const recording = await log.attempt(() => readAudio(own[0]!.audio.file, own[0]!.audio.channel));
    if (!recording) {
      broken.push(clips.indexOf(own[0]!));
      continue;
    }
    for (const [at, measure] of (await measureClips(recording, own, silero)).entries())
      measures.set(own[at]!, measure);
  }
  return { clips: clips.map((clip) => measures.get(clip)), problems: log.problems, broken };
}

/** A loop of one group's speech, chosen by the seed and not by label, as one voice of babble. */
export async function talker({ clips, seed }: { clips: Clip[]; seed: number }): Promise<Float32Array> {
  const loop = new Float32Array(TALKER_SECONDS * SAMPLE_RATE);
  let filled = 0;
  for await (const [, samples] of readClips(
    new Random(seed, 'talker', clips[0]!.group).shuffle([...clips]),
  )) {
    const part = centred(samples).subarray(0, loop.length - filled);
    loop.set(part, filled);
    filled += part.length;
    if (filled === loop.length) break;
  }
  return unitPower(loop.slice(0, filled));
}

export interface NoisyClips {
  /** With the noise gain of each variant. */
  clips: (Clip & { gains: number[] })[];
  /** Empty if no variant has noise. */
  beds: Bed[];
  seed: number;
}

/** Each clip's place in the list, its speech, its noise and its gains. */
export async function* noisyClips({
  clips,
  beds,
  seed,
}: NoisyClips): AsyncGenerator<{ at: number; speech: Float32Array; noise: Float32Array; gains: number[] }> {
  for await (const [clip, speech] of readClips(clips.map((each, at) => ({ ...each, at })))) {
    const noise =
      beds.length > 0 ? noiseClip(beds, clip, speech.length, [seed]) : new Float32Array(speech.length);
    yield { at: clip.at, speech, noise, gains: clip.gains };
  }
}

/** For each clip, a row of acoustic features for each gain. */
export async function audioFeatures(input: NoisyClips): Promise<Float32Array[]> {
  const rows: Float32Array[] = [];
  for await (const { at, speech, noise, gains } of noisyClips(input))
    rows[at] = acousticFeatures(speech, noise, gains);
  return rows;
}
