import type { Step } from '@noisegrid/tasks';
import type { TrackerFiles } from '@noisegrid/tracker';

export interface TrackedReel {
  /** The median width of its faces, in pixels. Absent if none was found. */
  faceSize?: number;
  /** When the video's picture ends. Absent if that is not known. */
  seconds?: number;
}

/** Each utterance's track, in the order of `corpus.utterances`: its file, and the step that writes it. */
export type Tracks = ({ file: string; step: Step<TrackedReel> } | undefined)[];

/** What a study's videos are tracked with, and their tracks as they were filmed. */
export interface Tracking {
  tracker: TrackerFiles;
  tracks: Tracks;
}
