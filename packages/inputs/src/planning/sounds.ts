import type { Span, Utterance } from '@noisegrid/corpus';
import type { Acoustics, Bed } from '@noisegrid/noise';
import type { Get, Step } from '@noisegrid/tasks';

/** What an audio job needs to know of an utterance. */
export interface Clip extends Pick<Utterance, 'id' | 'group'> {
  utterance: number;
  audio: NonNullable<Utterance['audio']>;
}

/** A stretch of sound that goes through a room, a device and a recogniser as one: a clip, or some minutes of a recording. */
export interface Piece {
  /** Seconds in the file. Absent for a clip of its own. */
  span?: Span;
  clips: Clip[];
  /** The typical speech power of its recording. */
  power: number;
}

/** What a job needs to play some pieces in one condition. */
export interface PlayedPieces {
  pieces: Piece[];
  acoustics: Acoustics;
  snrs: number[];
  /** Empty if no noise is added. */
  beds: Bed[];
  seed: number;
}

/** How the tasks of one condition get its sound. */
export interface SoundPlan {
  pieces: Piece[];
  snrs: number[];
  beds: Step<Bed[]>;
  /** Stands for the sound of some pieces, at any SNR. */
  keyOf(pieces: Piece[]): string;
  /** The time to read and play them. */
  seconds(pieces: Piece[]): number;
  input(pieces: Piece[], get: Get): Promise<PlayedPieces>;
}
