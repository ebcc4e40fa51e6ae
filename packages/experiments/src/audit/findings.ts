import { listOf, percent } from '@noisegrid/metrics';
import type { RecordingSummary } from './recordings.ts';
import type { NoiseSummary } from './summary.ts';

/** The most recordings that one sentence names. */
const NAMED = 3;

const clock = (seconds: number): string =>
  `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, '0')}`;

const inDecibels = (snr: number): string => `${Math.round(snr) + 0} dB`;

function someOf(items: string[]): string {
  const more = items.length - NAMED;
  return listOf(more > 0 ? [...items.slice(0, NAMED), `${more} more`] : items);
}

const unknownCount = ({ unknownSnr }: NoiseSummary): number =>
  Object.values(unknownSnr).reduce((a, b) => a + b, 0);

const causesOf = ({ unknownSnr }: NoiseSummary): string =>
  Object.entries(unknownSnr)
    .map(([cause, count]) => `${cause} ${count}`)
    .join(', ');

function changeOf({ deadFrom, change }: RecordingSummary): string | undefined {
  if (deadFrom !== undefined) return `no speech from ${clock(deadFrom)}`;
  if (!change) return undefined;
  const passages = [change.quietest, change.noisiest].sort((a, b) => a.start - b.start);
  return passages.map(({ snr, start }) => `${inDecibels(snr)} at ${clock(start)}`).join(', ');
}

/** What to check in a recording, in a few words. */
export function remarkOn(recording: RecordingSummary): string {
  const remarks = [
    recording.dead && 'dead',
    changeOf(recording),
    unknownCount(recording) > 0 && `SNR unknown: ${causesOf(recording)}`,
  ];
  return remarks.filter(Boolean).join('; ');
}

/** The recordings with the highest `badness`, of those that have one. */
function worstBy(
  recordings: RecordingSummary[],
  badness: (recording: RecordingSummary) => number | null,
  format: (badness: number) => string,
): string {
  const rated = recordings.flatMap((recording) => {
    const value = badness(recording);
    return value === null ? [] : [{ name: recording.name, value }];
  });
  rated.sort((a, b) => b.value - a.value);
  const worst = rated
    .slice(0, Math.min(NAMED, Math.floor(rated.length / 2)))
    .filter(({ value }) => format(value) !== format(rated.at(-1)!.value));
  if (worst.length === 0) return '';
  return ` Worst: ${listOf(worst.map(({ name, value }) => `${name} (${format(value)})`))}.`;
}

function audioSentences(overall: NoiseSummary, recordings: RecordingSummary[]): string[] {
  const sentences: string[] = [];
  if (overall.snr !== null) {
    const worst = worstBy(
      recordings,
      ({ snr }) => (snr === null ? null : -snr),
      (noise) => inDecibels(-noise),
    );
    sentences.push(`The median SNR is ${inDecibels(overall.snr)}.${worst}`);
  }
  const dead = recordings.filter((recording) => recording.dead).map(({ name }) => name);
  if (dead.length > 0)
    sentences.push(
      `No speech can be heard in ${someOf(dead)}: check the microphone, the channel and the times.`,
    );
  const changing = recordings
    .filter(changeOf)
    .map((recording) => `${recording.name} (${changeOf(recording)})`);
  if (changing.length > 0) sentences.push(`The sound changes part-way in ${someOf(changing)}.`);
  if (unknownCount(overall) > 0)
    sentences.push(
      `The SNR is unknown for ${unknownCount(overall)} of ${overall.utterances} utterances (${causesOf(overall)}).`,
    );
  return sentences;
}

function wordSentences(overall: NoiseSummary, recordings: RecordingSummary[]): string[] {
  return overall.wordErrors.flatMap(({ recogniser, words, wer, werWithoutFillers }, place) => {
    if (words === 0) return [];
    const werOf = ({ wordErrors }: NoiseSummary): number | null =>
      wordErrors[place]!.words > 0 ? wordErrors[place]!.wer : null;
    const worst = worstBy(recordings, werOf, (rate) => rate.toFixed(2));
    const fillers =
      werWithoutFillers === null || werWithoutFillers === wer
        ? ''
        : `, or ${werWithoutFillers.toFixed(3)} without fillers`;
    return `The WER of "${recogniser}" is ${wer.toFixed(3)}${fillers}.${worst}`;
  });
}

function faceSentences(
  { missing, faces, utterances }: NoiseSummary,
  recordings: RecordingSummary[],
): string[] {
  if (missing.face === undefined) return [];
  const worst = worstBy(
    recordings,
    (recording) => recording.missing.face!,
    (share) => `none in ${percent(share)}`,
  );
  return [
    `Both faces are tracked in ${percent(faces.both! / utterances)} of the utterances, and none in ${percent(missing.face)}.${worst}`,
  ];
}

/** How noisy a corpus is and which recordings to check, in a few sentences. */
export const auditFindings = (overall: NoiseSummary, recordings: RecordingSummary[]): string[] => [
  ...audioSentences(overall, recordings),
  ...wordSentences(overall, recordings),
  ...faceSentences(overall, recordings),
];
