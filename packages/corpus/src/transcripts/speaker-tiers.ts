import { groupBy } from '../corpus.ts';
import type { Annotation, Tier } from './tier.ts';

export interface Spoken extends Annotation {
  speaker?: string;
}

/** A tier for each speaker, and one with no name for the rest. */
export const tiersBySpeaker = (talk: Spoken[]): Tier[] =>
  [...groupBy(talk, ({ speaker }) => speaker)].map(([speaker, annotations]) => ({
    name: speaker ?? '',
    speaker,
    annotations,
  }));
