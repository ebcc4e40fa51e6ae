import { InputError } from '@noisegrid/corpus';
import type { Condition } from '@noisegrid/study';
import type { Step } from '@noisegrid/tasks';
import { planSound } from '../audio/played.ts';
import type { Compute } from '../planning/features.ts';
import type { SoundPlan } from '../planning/sounds.ts';
import type { Survey } from '../survey/survey.ts';
import type { Tracks } from '../survey/tracking.ts';
import { planTracks } from '../video/tracks.ts';
import { planHearing, recogniserOf } from './hear.ts';

/** A condition with the steps that make its sound and its words. */
export interface ConditionPlan {
  condition: Condition;
  /** Absent if it leaves the audio as it is. */
  sound?: SoundPlan;
  /** Of a built-in recogniser: each utterance's text at each SNR. */
  heard?: Step<string[][]>;
  /** Of one of the corpus's own recognisers: its number at each SNR. */
  recognisers?: number[];
  /** Of a camera: the faces as they are tracked in its frames. */
  tracks?: Tracks;
}

export const changesSound = ({ room, band, clip, dropouts }: Condition): boolean =>
  [room, band, clip, dropouts].some((setting) => setting !== undefined);

function ownRecognisers({ corpus }: Survey, { name, asr, snrs }: Condition): number[] | undefined {
  const numberAt = (snr: number): number =>
    corpus.recognisers.findIndex((recogniser) => recogniser.name === asr && recogniser.snr === snr);
  const lacking = snrs.find((snr) => numberAt(snr) < 0);
  if (lacking === undefined) return snrs.map(numberAt);
  // After "transcribe", the corpus has the clean output of the very recogniser that --asr names.
  if (asr === name || !corpus.recognisers.some((recogniser) => recogniser.name === asr)) return undefined;
  const level = lacking === Infinity ? 'with no added noise' : `at ${lacking} dB`;
  throw new InputError({
    cause: `The condition "${name}" needs what "${asr}" heard ${level}, which corpus.asr lacks.`,
    fix: `Write that audio with "noisegrid corrupt --condition ${name}", transcribe it, and list the files by SNR.`,
  });
}

function refilm(
  survey: Survey,
  { name, video }: Condition,
  { scheduler, seed }: Compute & { seed: number },
): Tracks | undefined {
  if (!video) return undefined;
  if (!survey.study.corpus.tracker)
    throw new InputError({
      cause: `The condition "${name}" changes the camera, so the faces must be tracked again.`,
      fix: 'Give the corpus its videos and set corpus.tracker, or leave "video" out.',
    });
  const { tracking } = survey;
  return (
    tracking &&
    planTracks(survey, scheduler, tracking.tracker, { settings: video, seed, clean: tracking.tracks })
  );
}

/** `hears` says whether anything reads the words, without which a built-in recogniser is not run. */
export async function planCondition(
  survey: Survey,
  condition: Condition,
  context: Compute & { seed: number; hears: boolean },
): Promise<ConditionPlan> {
  const recognisers = ownRecognisers(survey, condition);
  const hears = context.hears && condition.asr !== undefined && !recognisers;
  const alters = changesSound(condition) || condition.snrs.some(Number.isFinite);
  const tracks = refilm(survey, condition, context);
  if (!hears && !alters) return { condition, recognisers, tracks };
  if (survey.speech.size === 0)
    throw new InputError({
      cause: `The condition "${condition.name}" needs audio, which no row has.`,
      fix: 'Give the corpus its audio files, or leave the condition out.',
    });
  const sound = await planSound(survey, condition, context.seed);
  const heard = hears
    ? planHearing(survey, sound, await recogniserOf(survey, condition, context))
    : undefined;
  return { condition, sound: alters ? sound : undefined, heard, recognisers, tracks };
}
