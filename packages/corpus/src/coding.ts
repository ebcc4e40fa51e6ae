import { overlapOf, type Span, type Utterance } from './corpus.ts';
import type { CorpusSettings } from './settings.ts';
import { bestOf } from './timeline.ts';

export type LabelSettings = NonNullable<CorpusSettings['labels']>;

/** What one coder wrote about one utterance. */
export interface Coding {
  /** The same for all of a coder's work, whatever the file or the speaker. */
  coder: string;
  /** The name of the tier, column or table, without any speaker's. */
  source: string;
  /** As written. Empty where the coder left a blank. */
  cells: string[];
}

export interface CodedUtterance {
  utterance: Utterance;
  codings: Coding[];
}

/** Times that differ by less than this in all, in seconds, are the same times. */
const SAME_TIMES = 0.1;

const lengthOf = ({ start, end }: Span): number => end - start;

/** The utterances that a label belongs to, and how strongly. */
function matchesOf<T extends { span: Span }>(label: Span, near: T[]): { item: T; strength: number }[] {
  const covered = near.filter(
    ({ span }) => overlapOf(span, label) >= Math.min(lengthOf(span), lengthOf(label)) / 2,
  );
  // A label with one utterance's own times is about that utterance, not about the talk that overlaps it.
  const gap = ({ span }: T): number => Math.abs(span.start - label.start) + Math.abs(span.end - label.end);
  const closest = bestOf(covered, (item) => -gap(item));
  if (closest && gap(closest) < SAME_TIMES)
    return covered.filter((item) => gap(item) === gap(closest)).map((item) => ({ item, strength: Infinity }));
  // As in Praat, a point on a boundary belongs to the interval that starts there.
  const holding = covered.filter(({ span }) => span.end > label.start);
  return (holding.length > 0 ? holding : covered).map((item) => ({
    item,
    strength: overlapOf(item.span, label),
  }));
}

/**
 * Gives one coder's timed labels to the utterances with which they share half of the shorter of the two.
 * An utterance keeps the label that it shares most with, or all of those that tie, as points do.
 */
export function codeByTime<L extends { span: Span; text: string }, T extends { span: Span }>(
  labels: L[],
  utterancesNear: (label: L) => T[],
): { cells: Map<T, string[]>; strays: L[] } {
  const cells = new Map<T, string[]>();
  const strongest = new Map<T, number>();
  const strays: L[] = [];
  for (const label of labels) {
    const matches = matchesOf(label.span, utterancesNear(label));
    if (matches.length === 0) strays.push(label);
    for (const { item, strength } of matches) {
      const record = strongest.get(item) ?? -1;
      if (strength === record) cells.get(item)!.push(label.text);
      if (strength <= record) continue;
      strongest.set(item, strength);
      cells.set(item, [label.text]);
    }
  }
  return { cells, strays };
}
