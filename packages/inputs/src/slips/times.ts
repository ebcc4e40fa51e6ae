import { groupBy, median, shortPath, type Excerpt, type Problem, type Utterance } from '@noisegrid/corpus';
import type { Survey } from '../survey/survey.ts';
import { problemOn } from './places.ts';

const FIX = 'Write times in seconds (62.5) or as clock times (1:02.5), from the start of the recording.';

/** In seconds. No word is as short as this, so a corpus's typical utterance cannot be. */
const SHORTEST = 0.1;

/** Times that run this many times past the end of a track are not in seconds. A track that merely ends early is lost faces. */
const FAR_PAST = 4;

interface Timed {
  utterance: Utterance;
  file: string;
  /** The second that the row reaches in the file, and the file's length. */
  reach: number;
  length: number;
}

const unitOf = (overshoot: number): string =>
  overshoot > 100 ? 'milliseconds or samples' : 'frames or hundredths';

function tooShort(utterances: Utterance[]): Problem[] {
  const timed = utterances.filter(
    ({ span, audio, face }) => span && span.end > span.start && (audio ?? face),
  );
  const files = [...groupBy(timed, ({ file }) => file).values()].filter(({ length }) => length >= 3);
  return files.flatMap((rows) => {
    const seconds = median(rows.map(({ span }) => span!.end - span!.start));
    if (seconds >= SHORTEST) return [];
    const unit =
      seconds < 0.002
        ? 'fractions of a day, as a spreadsheet stores them'
        : 'minutes, or minutes and seconds typed as m.ss';
    const { file, row } = rows[0]!;
    return {
      file,
      row,
      cause: `its typical utterance lasts ${seconds.toPrecision(1)} s, so its times seem to be in ${unit}.`,
      fix: FIX,
    };
  });
}

function timedIn(
  survey: Survey,
  excerptOf: (utterance: Utterance) => Excerpt | undefined,
  lengthOf: (row: number) => number | undefined,
): Timed[] {
  return survey.corpus.utterances.flatMap((utterance, row) => {
    const { span, alone, file } = excerptOf(utterance) ?? {};
    const length = lengthOf(row);
    if (!span || !length) return [];
    return { utterance, file: file!, reach: alone ? span.end - span.start : span.end, length };
  });
}

const overshootOf = (rows: Timed[]): number => median(rows.map(({ reach, length }) => reach / length));

function pastAudio(survey: Survey): Problem[] {
  const { audio } = survey;
  const outside = timedIn(
    survey,
    (utterance) => utterance.audio,
    (row) => (audio[row]?.outside ? audio[row].fileSeconds || 1e-9 : undefined),
  );
  return Array.from(
    groupBy(outside, ({ file }) => file),
    ([file, rows]) => {
      const { reach, length } = rows[0]!;
      const overshoot = overshootOf(rows);
      const hint =
        overshoot > FAR_PAST && length > 1 ? `, so the times seem to be in ${unitOf(overshoot)}` : '';
      const cause = `it ends at ${reach} s, but ${shortPath(file)} lasts ${length.toFixed(1)} s${hint}`;
      return problemOn(
        rows.map(({ utterance }) => utterance),
        cause,
        FIX,
      );
    },
  );
}

function pastTracks(survey: Survey): Problem[] {
  // Where there is audio, that tells whether the times are right.
  const timed = timedIn(
    survey,
    ({ face, audio }) => (audio && !audio.alone ? undefined : face),
    (row) => survey.faces[row]?.fileSeconds,
  );
  return [...groupBy(timed, ({ utterance }) => utterance.file).values()].flatMap((rows) => {
    const overshoot = overshootOf(rows);
    if (!(overshoot > 2 * FAR_PAST)) return [];
    const { utterance, file, reach, length } = rows.find((row) => row.reach >= overshoot * row.length)!;
    const cause = `it reaches ${reach} s, but ${shortPath(file)} lasts ${length.toFixed(1)} s, so the times seem to be in ${unitOf(overshoot)}`;
    return problemOn([utterance], cause, FIX);
  });
}

/** Times that do not fit the measured audio and tracks. */
export const timeSlips = (survey: Survey): Problem[] => [
  ...tooShort(survey.corpus.utterances),
  ...pastAudio(survey),
  ...pastTracks(survey),
];
