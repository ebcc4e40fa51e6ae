import { existsSync } from 'node:fs';
import { BUILT_IN_TRACKER, groupBy, InputError, median, quoteSome, resolvePath } from '@noisegrid/corpus';
import type { Camera } from '@noisegrid/noise';
import { gather, keyOf, task, type Get, type Scheduler, type Step } from '@noisegrid/tasks';
import { trackerFiles, type TrackerFiles } from '@noisegrid/tracker';
import type { Survey } from '../survey/survey.ts';
import type { Tracking, Tracks } from '../survey/tracking.ts';
import { trackJob, type Reel } from './job.ts';

/** Seconds of talk in one task: little enough to lose to an interruption, and to hold in memory. */
const REEL = 30;

/** Seconds taken for an utterance that has neither times nor sound. */
const UNTIMED = 4;

/** Seconds of one core for a second of video, for each face and for decoding, and to start ffmpeg. */
const COST = { face: 0.15, decoding: 0.1, start: 0.25 };

const MOST_PEOPLE = 4;

function secondsOf({ corpus, audio }: Survey, utterance: number): number {
  const { span } = corpus.utterances[utterance]!.face!;
  return span ? span.end - span.start : audio[utterance]?.seconds || UNTIMED;
}

/** One video's utterances in order of time, in runs of a task's worth. */
function reelsOf(survey: Survey, utterances: number[]): number[][] {
  const startOf = (utterance: number): number => survey.corpus.utterances[utterance]!.face!.span?.start ?? 0;
  const reels: number[][] = [];
  let seconds = Infinity;
  for (const utterance of utterances.toSorted((a, b) => startOf(a) - startOf(b))) {
    if (seconds >= REEL) {
      reels.push([]);
      seconds = 0;
    }
    reels.at(-1)!.push(utterance);
    seconds += secondsOf(survey, utterance);
  }
  return reels;
}

function peopleIn({ corpus }: Survey, utterances: number[]): number {
  const rows = utterances.map((utterance) => corpus.utterances[utterance]!);
  return rows[0]!.face!.seats || Math.min(MOST_PEOPLE, new Set(rows.map(({ speaker }) => speaker)).size);
}

/** A camera, with the tracks of the video as it is, which tell how large its faces are. */
interface Refilming {
  settings: Camera;
  seed: number;
  clean: Tracks;
}

/** The usual width of a face in a video. */
function faceSizeIn(clean: Tracks, utterances: number[]): Step<number | undefined> {
  const steps = [...new Set(utterances.map((utterance) => clean[utterance]!.step))];
  return gather(['face size', steps.map(({ key }) => key)], steps, async (get) => {
    const sizes = (await Promise.all(steps.map(get))).flatMap(({ faceSize }) => faceSize ?? []);
    return sizes.length > 0 ? median(sizes) : undefined;
  });
}

/** Plans the tracking of every utterance that has a video. */
export function planTracks(
  survey: Survey,
  scheduler: Scheduler,
  tracker: TrackerFiles,
  refilming?: Refilming,
): Tracks {
  const { utterances } = survey.corpus;
  const filmed = survey.order.filter((utterance) => utterances[utterance]!.face);
  const tracks: Tracks = [];
  for (const [video, members] of groupBy(filmed, (utterance) => utterances[utterance]!.face!.file)) {
    const hash = survey.hashes.get(video);
    const people = peopleIn(survey, members);
    const size = refilming && faceSizeIn(refilming.clean, members);

    async function cameraOf(get: Get): Promise<Reel['camera']> {
      const faceSize = size && (await get(size));
      if (!faceSize) return undefined;
      const seed = Number.parseInt(keyOf(refilming!.seed, hash).slice(0, 8), 16);
      return { settings: refilming!.settings, faceSize, seed };
    }
    for (const reel of reelsOf(survey, members)) {
      const excerpts = reel.map((utterance) => {
        const { span, alone } = utterances[utterance]!.face!;
        return { span, alone };
      });
      const seconds = reel.reduce((sum, utterance) => sum + secondsOf(survey, utterance), 0);
      // Only the sensor's noise is random.
      const seed = (refilming?.settings.light ?? 1) < 1 ? refilming!.seed : undefined;
      const step = task(trackJob, {
        key: [hash, excerpts, people, tracker.hash, refilming?.settings, seed, size?.key],
        needs: size ? [size] : [],
        seconds: COST.start + seconds * (COST.decoding + people * COST.face),
        input: async (get): Promise<Reel> => ({
          video,
          excerpts,
          people,
          tracker,
          camera: await cameraOf(get),
          track: file,
        }),
      });
      const file: string = scheduler.workingFile(`${step.key}.csv`);
      if (!existsSync(file)) scheduler.forget(step);
      for (const utterance of reel) tracks[utterance] = { file, step };
    }
  }
  return tracks;
}

/** Fetches the study's tracker, if it has one, and plans its tracks. */
export async function planTracking(survey: Survey, scheduler: Scheduler): Promise<Tracking | undefined> {
  const { corpus, features, folder } = survey.study;
  if (corpus.tracker === undefined) return undefined;
  const lacking = features.face.filter((block) => block !== 'expression' && block !== 'pose');
  if (lacking.length > 0)
    throw new InputError({
      cause: `The face features are ${quoteSome(lacking)}, but the built-in tracker gives only "expression" and "pose".`,
      fix: 'Change features.face, or give OpenFace files in place of corpus.tracker.',
    });
  const choice = corpus.tracker === BUILT_IN_TRACKER ? corpus.tracker : resolvePath(folder, corpus.tracker);
  const tracker = await trackerFiles(choice, scheduler.downloads);
  survey.models.tracker = tracker.hash;
  return { tracker, tracks: planTracks(survey, scheduler, tracker) };
}
