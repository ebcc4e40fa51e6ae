import type { Span } from '../corpus.ts';

export interface Annotation {
  span: Span;
  text: string;
  /** Its line in the file, where the format has lines. */
  row?: number;
  /** On a dependent tier: the span of the top-level annotation that holds it. */
  segment?: Span;
  /** The same text in parts with times of their own, where a recogniser gave those. */
  words?: Annotation[];
}

/** One track of timed annotations, as ELAN and Praat have them. Captions give one for each speaker. */
export interface Tier {
  name: string;
  speaker?: string;
  /** The top-level tier that this one depends on. */
  parent?: string;
  /** Its values come from a controlled vocabulary, or mark points in time. */
  coded?: boolean;
  /** The recordings that its file links to. */
  media?: LinkedMedia[];
  annotations: Annotation[];
}

export interface LinkedMedia {
  /** The file's name, without its folder. */
  name: string;
  kind: 'audio' | 'video';
  /** The time in this file, in seconds, at which the annotations' clock starts. */
  origin: number;
}

/** The tiers of one recording. Only a file that holds several names them. */
export interface Transcript {
  file: string;
  recording?: string;
  tiers: Tier[];
}
