import { basename } from 'node:path';
import { compareText, groupBy, median, type Utterance } from '@noisegrid/corpus';
import type { Observation, Survey } from '@noisegrid/inputs';
import { knownMedian } from '@noisegrid/noise';
import { summariser, type NoiseSummary } from './summary.ts';

/** The SNR of a few utterances in a row, and the second at which the first starts. */
export interface Passage {
  snr: number;
  start: number;
}

/** The noise of one recording, or of one of its microphones where it has several. */
export interface RecordingSummary extends NoiseSummary {
  /** Nearly all of its utterances are silent or hold no speech. */
  dead: boolean;
  /** The second at which a run of such utterances starts, in a recording that is not dead. */
  deadFrom?: number;
  /** Where its noise changes much: its quietest passage and its noisiest. */
  change?: { quietest: Passage; noisiest: Passage };
}

/** The most utterances in a passage. */
const PASSAGE = 5;

/** A noise that changes by this many dB, and the SNR with it, is worth a look. */
const CHANGE = 8;

/** So many dead utterances in a row are no accident of timing. */
const DEAD_RUN = 2;

type Timed = Observation & { start: number };

const isDead = ({ unknownSnr }: Observation): boolean =>
  unknownSnr === 'silent' || unknownSnr === 'no speech';

function changeOf(timed: Timed[]): RecordingSummary['change'] {
  const measured = timed.filter(({ floor }) => !Number.isNaN(floor));
  const length = Math.min(PASSAGE, measured.length >> 1);
  if (length < 2) return undefined;
  const passages = measured.slice(length - 1).map((_, first) => {
    const members = measured.slice(first, first + length);
    const floor = median(members.map((member) => member.floor));
    const typical = members.find((member) => Math.abs(member.floor - floor) < CHANGE / 2) ?? members[0]!;
    return { floor, snr: knownMedian(members.map(({ snr }) => snr)), start: typical.start };
  });
  passages.sort((a, b) => a.floor - b.floor);
  const { floor: lowest, ...quietest } = passages[0]!;
  const { floor: highest, ...noisiest } = passages.at(-1)!;
  const changes = Math.min(highest - lowest, quietest.snr - noisiest.snr) >= CHANGE;
  return changes ? { quietest, noisiest } : undefined;
}

const deadFrom = (timed: Timed[]): number | undefined =>
  timed.find((_, first) => timed.slice(first, first + DEAD_RUN).filter(isDead).length === DEAD_RUN)?.start;

/** A recording's rows under its name; or, where they come from several long files or channels, under a name for each. */
function bySource(recording: string, members: number[], utterances: Utterance[]): [string, number[]][] {
  const shared = members.flatMap((row) => utterances[row]!.audio ?? []).filter(({ alone }) => !alone);
  const files = new Set(shared.map(({ file }) => file));
  const channels = new Set(shared.map(({ channel }) => channel));
  const nameOf = ({ audio }: Utterance): string => {
    const parts = [recording];
    if (audio && !audio.alone && (files.size > 1 || !recording)) parts.push(basename(audio.file));
    if (audio?.channel !== undefined && channels.size > 1) parts.push(`channel ${audio.channel + 1}`);
    return parts.filter(Boolean).join(', ') || 'all';
  };
  return [...groupBy(members, (row) => nameOf(utterances[row]!))];
}

/** Lower is worse: the dead first, then by the lowest SNR, the highest WER and the fewest faces. */
function ranksOf({ dead, deadFrom, snr, change, wordErrors, missing }: RecordingSummary): number[] {
  const lowest = Math.min(snr ?? Infinity, change?.noisiest.snr ?? Infinity);
  return [
    -Number(dead),
    -Number(deadFrom !== undefined),
    lowest,
    -(wordErrors[0]?.wer ?? 0),
    -(missing.face ?? 0),
  ];
}

function worstFirst(a: RecordingSummary, b: RecordingSummary): number {
  const others = ranksOf(b);
  const differences = ranksOf(a).map((rank, at) => rank - others[at]!);
  return differences.find(Boolean) ?? compareText(a.name, b.name);
}

/** Each recording's noise, worst first. */
export function recordingSummaries(survey: Survey, observations: Observation[]): RecordingSummary[] {
  const { utterances } = survey.corpus;
  const summarise = summariser(survey, observations);
  const recordings = groupBy(utterances.keys(), (row) => utterances[row]!.recording);
  const sources = [...recordings].flatMap(([recording, members]) => bySource(recording, members, utterances));
  const summaries = sources.map(([name, members]): RecordingSummary => {
    const audible = members.filter((row) => utterances[row]!.audio);
    const dead = audible.filter((row) => isDead(observations[row]!)).length > 0.8 * audible.length;
    const timed = audible
      .filter((row) => utterances[row]!.overlapped !== undefined)
      .map((row) => ({ ...observations[row]!, start: utterances[row]!.span!.start }))
      .sort((a, b) => a.start - b.start);
    return {
      ...summarise(name, members),
      dead,
      deadFrom: dead ? undefined : deadFrom(timed),
      change: changeOf(timed),
    };
  });
  return summaries.sort(worstFirst);
}
