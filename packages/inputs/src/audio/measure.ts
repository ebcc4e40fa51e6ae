import { groupBy, hashFile, quoteSome, rangeOf, readAudio, SAMPLE_RATE } from '@noisegrid/corpus';
import { findSilero, sileroDetector } from '@noisegrid/encoders';
import {
  detectSpeech,
  hasSound,
  measureUtterances,
  recordingSpeech,
  type UnknownSnr,
} from '@noisegrid/noise';
import { BUILD, keyOf, task, type Job, type Scheduler } from '@noisegrid/tasks';
import type { Clip } from '../planning/sounds.ts';
import { attemptRead, blame, type BrokenFile } from '../survey/blame.ts';
import type { ClipMeasure, Survey } from '../survey/survey.ts';
import {
  audibleClips,
  bySource,
  clipBatches,
  clipKey,
  clipsOf,
  decodingSeconds,
  fileSeconds,
} from './clips.ts';
import { keepRecording } from './recordings.ts';

const UNKNOWN_BECAUSE: Record<UnknownSnr, string> = {
  'no speech': 'no speech rises over the noise, as with a dead microphone or the wrong channel or times',
  'no pause': 'there is no pause in which to hear the noise',
  'gated pauses': 'the pauses are muted or turned down, as calls and noise gates do',
};

/** Measures the clips that are cut from one recording. */
async function measureClips(recording: Float32Array, clips: Clip[], silero?: string): Promise<ClipMeasure[]> {
  const detect = silero ? sileroDetector(silero) : detectSpeech;
  const speech = await detect(recording);
  const found = clips.map((clip) => rangeOf(recording.length, clip.audio));
  const ranges = found.map((range) => range ?? { from: 0, to: 0 });
  const powers = measureUtterances(recording, speech, ranges);
  return ranges.map(({ from, to }, clip) => ({
    powers: hasSound(recording.subarray(from, to)) ? powers[clip] : undefined,
    seconds: Math.max(0, to - from) / SAMPLE_RATE,
    fileSeconds: recording.length / SAMPLE_RATE,
    outside: !found[clip],
  }));
}

/** Decodes every file, finds its speech, and measures each clip against the noise around it. */
export const measureAudioJob = {
  name: 'measureAudio',
  stage: 'checking audio',
  async run({ clips, silero }: { clips: Clip[]; silero?: string }) {
    const measures = new Map<Clip, ClipMeasure>();
    const broken: BrokenFile[] = [];
    for (const sameSource of bySource(clips)) {
      const first = sameSource[0]!;
      const { file, channel, copy } = first.audio;
      const read = (): Promise<Float32Array> => readAudio(file, channel, copy);
      const recording = await attemptRead(read, clips.indexOf(first), broken);
      if (!recording) continue;
      await keepRecording(first.audio, recording);
      for (const [place, measure] of (await measureClips(recording, sameSource, silero)).entries())
        measures.set(sameSource[place]!, measure);
    }
    return { measures: clips.map((clip) => measures.get(clip)), broken };
  },
} satisfies Job;

function noteUnknowns({ corpus: { utterances, log }, audio }: Survey): void {
  const idsWhere = (test: (measure: ClipMeasure) => boolean): string[] =>
    utterances.filter((_, row) => audio[row] && test(audio[row])).map(({ id }) => id);
  const silent = idsWhere(({ powers, outside }) => !powers && !outside);
  if (silent.length > 0)
    log.notices.push(
      `${silent.length} audio clips are silent or under 80 ms, and count as missing: ${quoteSome(silent, 3)}.`,
    );
  for (const [cause, reason] of Object.entries(UNKNOWN_BECAUSE)) {
    const unknown = idsWhere(({ powers }) => powers?.unknown === cause);
    if (unknown.length > 0)
      log.notices.push(
        `The SNR of ${unknown.length} of ${utterances.length} utterances is unknown, because ${reason}: ${quoteSome(unknown, 3)}.`,
      );
  }
}

/** The path of Silero's model, if the study finds speech with it. */
async function sileroOf(survey: Survey, scheduler: Scheduler): Promise<string | undefined> {
  const { noise, folder } = survey.study;
  if (noise.detector === 'built-in') return undefined;
  const file = await findSilero(noise.detector, folder, scheduler.downloads);
  survey.models[noise.detector] = await hashFile(file);
  return file;
}

/** Decodes and measures every audio file on the pool. If it `keeps` the samples, later tasks read only their parts. */
export async function measureAudio(survey: Survey, scheduler: Scheduler, keeps: boolean): Promise<void> {
  const { utterances, log } = survey.corpus;
  const silero = await sileroOf(survey, scheduler);
  for (const { audio } of utterances) {
    const hash = audio && survey.hashes.get(audio.file);
    if (!hash) continue;
    audio.copy = scheduler.workingFile(`sound-${hash.slice(0, 24)}.wav`);
    if (keeps) audio.mono = scheduler.workingFile(`mono-${keyOf(BUILD, hash, audio.channel)}.wav`);
  }
  const batches = clipBatches(clipsOf(survey), Infinity);
  const steps = batches.map((clips) =>
    task(measureAudioJob, {
      key: [clips.map((clip) => clipKey(survey, clip)), survey.models[survey.study.noise.detector]],
      seconds: decodingSeconds(fileSeconds(clips)),
      input: () => ({ clips, silero }),
    }),
  );
  for (const [batch, { measures, broken }] of (await scheduler.complete(steps)).entries()) {
    const clips = batches[batch]!;
    // The cause may lie outside the file, as when ffmpeg is missing.
    if (broken.length > 0) scheduler.forget(steps[batch]!);
    for (const { problem, place } of broken) {
      const { utterance, audio } = clips[place]!;
      log.problems.push(blame(problem, utterances[utterance]!, audio.file));
    }
    for (const [place, { utterance }] of clips.entries()) survey.audio[utterance] = measures[place];
  }
  const byRecording = groupBy(audibleClips(survey), ({ utterance }) => utterances[utterance]!.recording);
  for (const [recording, clips] of byRecording) {
    const powers = clips.map(({ utterance }) => survey.audio[utterance]!.powers!);
    survey.speech.set(recording, recordingSpeech(powers));
  }
  noteUnknowns(survey);
}
