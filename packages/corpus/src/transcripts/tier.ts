import type { Span } from '../corpus.ts';

export interface Annotation {
  span: Span;
  text: string;
  /** Its line in the file, where the format has lines. */
  row?: number;
  /** The same text in parts with times of their own, where a recogniser gave those. */
  words?: Annotation[];
}

/** One track of timed annotations, as ELAN and Praat have them. Captions give one for each speaker. */
export interface Tier {
  name: string;
  speaker?: string;
  /** The top-level tier that this one depends on. */
  parent?: string;
  annotations: Annotation[];
}
