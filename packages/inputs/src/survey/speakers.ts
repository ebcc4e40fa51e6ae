import { groupBy } from '@noisegrid/corpus';
import type { Survey } from './survey.ts';

/**
 * The utterances of each speaker within a recording and a pool, in order of id: a person in another room, or on another
 * day, counts as another. Where rows name no speaker, their recording stands in.
 */
export function speakersOf({ corpus, order }: Survey, pools = [order]): number[][] {
  const { utterances } = corpus;
  const sessionOf = (row: number): string =>
    JSON.stringify([utterances[row]!.recording, utterances[row]!.speaker]);
  return pools.flatMap((pool) => [...groupBy(pool, sessionOf).values()]);
}
