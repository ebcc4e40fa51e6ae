import { groupBy, median } from '@noisegrid/corpus';
import type { Survey } from '@noisegrid/inputs';
import { decibels } from '@noisegrid/noise';

/** How loud a corpus's speech is, in dB of full scale. */
export interface SpeechLevel {
  /** The median of its recordings' medians, and the deviation of those. */
  centre: number;
  between: number;
  /** The deviation of utterances about their recording's median. */
  within: number;
  /** Of its softest and loudest utterances. */
  softest: number;
  loudest: number;
}

/** A difference in level under this many dB never counts. */
const SLIGHT = 3;

/** A level counts as another if it is this many deviations away. */
const FAR = 2.5;

const rootMeanSquare = (values: number[]): number =>
  Math.sqrt(values.reduce((sum, value) => sum + value * value, 0) / values.length);

/** For each recording, its utterances that have a measured speech power, and their levels. */
function levelsByRecording({ corpus, audio }: Survey) {
  const measured = [...corpus.utterances.keys()].filter(
    (row) => audio[row]?.powers && audio[row].powers.unknown !== 'no speech',
  );
  return Array.from(groupBy(measured, (row) => corpus.utterances[row]!.recording).values(), (rows) => {
    const levels = rows.map((row) => decibels(audio[row]!.powers!.speech));
    return { rows, levels, middle: median(levels) };
  });
}

/** Undefined for a corpus with no speech to measure. */
export function speechLevelOf(survey: Survey): SpeechLevel | undefined {
  const recordings = levelsByRecording(survey);
  if (recordings.length === 0) return undefined;
  const centre = median(recordings.map(({ middle }) => middle));
  const all = recordings.flatMap(({ levels }) => levels).sort((a, b) => a - b);
  const rare = Math.floor(all.length / 200);
  return {
    centre,
    between: rootMeanSquare(recordings.map(({ middle }) => middle - centre)),
    within: rootMeanSquare(recordings.flatMap(({ levels, middle }) => levels.map((level) => level - middle))),
    softest: all[rare]!,
    loudest: all.at(-1 - rare)!,
  };
}

/**
 * For each utterance, 1 if it is louder than what was tested, −1 if it is softer, else 0. Utterances differ too much
 * for one alone to show a change of gain, so its recording counts too, and so does a shift that all recordings share.
 */
export function levelShifts(tested: SpeechLevel, survey: Survey): number[] {
  const recordings = levelsByRecording(survey);
  const spreadOf = (utterances: number): number =>
    Math.hypot(tested.between, tested.within / Math.sqrt(utterances));
  const signOf = (shift: number, spread: number): number =>
    Math.abs(shift) > Math.max(SLIGHT, FAR * spread) ? Math.sign(shift) : 0;

  const corpusShift = median(recordings.map(({ middle }) => middle)) - tested.centre;
  const corpusSpread =
    rootMeanSquare(recordings.map(({ rows }) => spreadOf(rows.length))) / Math.sqrt(recordings.length);
  const shared = signOf(corpusShift, corpusSpread);

  const shifts = survey.corpus.utterances.map(() => 0);
  for (const { rows, levels, middle } of recordings) {
    const shift = middle - tested.centre;
    const followsCorpus = shared * shift > 0;
    const sign = followsCorpus ? shared : signOf(shift, spreadOf(rows.length));
    for (const [place, level] of levels.entries()) {
      const outlying = Number(level > tested.loudest + SLIGHT) - Number(level < tested.softest - SLIGHT);
      shifts[rows[place]!] = sign || outlying;
    }
  }
  return shifts;
}
