import { groupBy, probeMedia, readingRate, readStill, readText } from '@noisegrid/corpus';
import { faceTasks } from '../face/measure.ts';
import { readScenes } from '../face/scenes.ts';
import type { Survey } from '../survey/survey.ts';
import { PLACE_COLUMNS } from './job.ts';

/** Some faces that were taken to be one person's in one recording. */
export interface SeatPortraits {
  recording: string;
  /** Absent where faces cannot be told apart. */
  speaker?: string;
  stills: { jpeg: Uint8Array; seconds: number }[];
}

/** A line of a track, and the video that it is of. */
interface Glimpse {
  video: string;
  track: string;
  row: number;
}

const STILLS = 6;

/** A still is a square of this many pixels, and this many times as wide as the face. */
const SIDE = 128;
const MARGIN = 1.6;

async function stillOf({ video, track, row }: Glimpse): Promise<SeatPortraits['stills'][number]> {
  const lines = (await readText(track)).split('\n', row);
  const names = lines[0]!.split(',');
  const cells = lines[row - 1]!.split(',').map(Number);
  const [frame, x, y, size] = ['frame', ...PLACE_COLUMNS].map((name) => cells[names.indexOf(name)]!);
  const media = await probeMedia(video);
  const rate = readingRate(media);
  const side = `'min(${Math.round(MARGIN * size!)},min(iw,ih))'`;
  const filters = [`crop=${side}:${side}:${x}-ow/2:${y}-oh/2`, `scale=${SIDE}:${SIDE}`];
  const first = frame! - 1;
  return { jpeg: await readStill(media, { first, rate }, filters), seconds: first / rate };
}

function spread<T>(items: T[]): T[] {
  const count = Math.min(STILLS, items.length);
  return Array.from(
    { length: count },
    (_, place) => items[Math.floor(((place + 0.5) * items.length) / count)]!,
  );
}

/** Each speaker's face while they talk, from the start of each recording to its end. The tracks must be made already. */
export async function portraitsOf(survey: Survey): Promise<SeatPortraits[]> {
  const all: SeatPortraits[] = [];
  for (const { utterances, filming } of faceTasks(survey, survey.study.seed)) {
    const { scenes, seating } = await readScenes(filming);
    const rows = utterances.map((utterance) => survey.corpus.utterances[utterance]!);
    const startOf = (shot: number): number => rows[shot]!.face!.span?.start ?? 0;
    const inTime = [...rows.keys()].sort((a, b) => startOf(a) - startOf(b));
    const bySpeaker = groupBy(inTime, (shot) => (seating ? rows[shot]!.speaker : undefined));
    for (const [speaker, shots] of bySpeaker) {
      const glimpses = shots.flatMap((shot) => {
        const { track, speaker: seen } = scenes[shot]!;
        const files = { video: rows[shot]!.face!.file, track: filming.shots[shot]!.face.file };
        return seen.entries.map((entry) => ({ ...files, row: track.rows[entry]! }));
      });
      all.push({
        recording: filming.recording,
        speaker,
        stills: await Promise.all(spread(glimpses).map(stillOf)),
      });
    }
  }
  return all;
}
