import { groupBy, hashFile, quoteSome, type Utterance } from '@noisegrid/corpus';
import { findSilero } from '@noisegrid/encoders';
import { recordingSpeech, type UnknownSnr } from '@noisegrid/noise';
import type { Scheduler } from '../run/scheduler.ts';
import { task } from '../run/task.ts';
import { blame } from './blame.ts';
import { batches, clipKey, clipsOf, fileSeconds } from './clips.ts';
import { costs } from './costs.ts';
import type { Survey } from './survey.ts';

const UNKNOWN_BECAUSE: Record<UnknownSnr, string> = {
  'no speech': 'no speech rises over the noise, as with a dead microphone or the wrong channel or times',
  'no pause': 'there is no pause in which to hear the noise',
  'gated pauses': 'the pauses are muted or turned down, as calls and noise gates do',
};

function noteUnknowns({ corpus: { utterances, log }, audio }: Survey): void {
  const silent = utterances.filter((_, at) => audio[at] && !audio[at].powers && !audio[at].outside);
  const examples = (some: Utterance[]): string =>
    quoteSome(
      some.map(({ id }) => id),
      3,
    );
  if (silent.length > 0)
    log.notices.push(
      `${silent.length} audio clips are silent or under 80 ms, and count as missing: ${examples(silent)}.`,
    );
  for (const [cause, reason] of Object.entries(UNKNOWN_BECAUSE)) {
    const unknown = utterances.filter((_, at) => audio[at]?.powers?.unknown === cause);
    if (unknown.length > 0)
      log.notices.push(
        `The SNR of ${unknown.length} of ${utterances.length} utterances is unknown, because ${reason}: ${examples(unknown)}.`,
      );
  }
}

/** Decodes and measures every audio file on the pool. */
export async function measureAudio(survey: Survey, scheduler: Scheduler): Promise<void> {
  const { utterances, log } = survey.corpus;
  const { noise, folder } = survey.study;
  const silero =
    noise.detector === 'built-in' ? undefined : await findSilero(noise.detector, folder, scheduler.downloads);
  const detector = silero && (await hashFile(silero));
  if (detector) survey.models[noise.detector] = detector;
  const parts = batches(clipsOf(survey), Infinity);
  const steps = parts.map((clips) =>
    task('measureAudio', {
      key: [clips.map((clip) => clipKey(survey, clip)), detector],
      seconds: costs.decode(fileSeconds(clips)),
      input: () => ({ clips, silero }),
    }),
  );
  scheduler.expect(steps);
  for (const [part, result] of (await scheduler.all(steps)).entries()) {
    const clips = parts[part]!;
    for (const [place, problem] of result.problems.entries()) {
      const clip = clips[result.broken[place]!]!;
      log.problems.push(blame(problem, utterances[clip.utterance]!, clip.audio.file));
    }
    for (const [place, { utterance }] of clips.entries()) survey.audio[utterance] = result.clips[place];
  }
  const heard = survey.order.filter((utterance) => survey.audio[utterance]?.powers);
  for (const [recording, own] of groupBy(heard, (utterance) => utterances[utterance]!.recording)) {
    survey.speech.set(recording, recordingSpeech(own.map((utterance) => survey.audio[utterance]!.powers!)));
  }
  noteUnknowns(survey);
}
