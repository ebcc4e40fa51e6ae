import { Random, type Seed } from '@noisegrid/noise';
import { keyOf } from '@noisegrid/tasks';
import type { Survey } from '../survey/survey.ts';

// A feature table holds each utterance in several variants: clean, in each training draw, and at each level of its axis.

export const CLEAN_VARIANT = 0;

/** Noisy copies of the corpus in `mixed` training. */
export const DRAWS = 8;

export const DRAW_VARIANTS = Array.from({ length: DRAWS }, (_, draw) => 1 + draw);

/** The variant that holds the level with this place on its axis. Places past the axis's end hold what recognisers heard. */
export const levelVariant = (place: number): number => 1 + DRAWS + place;

export const variantCount = (levels: number): number => levelVariant(levels);

/** The share of draws that are clean on an axis. */
const CLEAN_SHARE = 0.25;

/** One utterance's level on an axis in each draw: clean, or else what `noisy` picks. */
export function drawLevels<Level>(stream: Seed, clean: Level, noisy: (random: Random) => Level): Level[] {
  const random = new Random(...stream);
  return DRAW_VARIANTS.map(() => (random.uniform() < CLEAN_SHARE ? clean : noisy(random)));
}

/**
 * One recording's level on an axis in each draw. All of its utterances share it, as they share a room, so that a speaker
 * can be standardised within it. `noisy` turns a place from 0 to 1 along the axis into a level, and the places are spread evenly.
 */
export function recordingDraws<Level>(stream: Seed, clean: Level, noisy: (place: number) => Level): Level[] {
  const random = new Random(...stream);
  const count = DRAWS * (1 - CLEAN_SHARE);
  const offset = random.uniform();
  return random.shuffle(
    DRAW_VARIANTS.map((_, draw) => (draw < count ? noisy((draw + offset) / count) : clean)),
  );
}

/** The random stream of one utterance's or recording's draws on an axis. */
export const drawStream = (seed: number, axis: string, id: string): Seed => [seed, 'draws', axis, id];

/** One utterance's level in each variant. */
export const variantLevels = <Level>(clean: Level, draws: Level[], levels: Level[]): Level[] => [
  clean,
  ...draws,
  ...levels,
];

/** Returns each utterance's value, which is made once for its recording. */
export function byRecording<T>({ corpus }: Survey, make: (recording: string) => T): (utterance: number) => T {
  const recordings = new Set(corpus.utterances.map(({ recording }) => recording));
  const values = new Map(Array.from(recordings, (recording) => [recording, make(recording)]));
  return (utterance) => values.get(corpus.utterances[utterance]!.recording)!;
}

/** Stands for which recording each utterance is in, on which its draws depend. */
export const recordingsKey = ({ corpus, order }: Survey): string =>
  keyOf(order.map((utterance) => corpus.utterances[utterance]!.recording));
