import type { Frame } from '@noisegrid/corpus';

export interface Face {
  /** The centre of the box around the face's points, in pixels. */
  x: number;
  y: number;
  /** The longer side of that box, in pixels. */
  size: number;
  /** 0 to 1. */
  confidence: number;
  /** Tx, Ty, Tz in millimetres and Rx, Ry, Rz in radians, with OpenFace 2's axes and signs. The frame's resolution does not change them. */
  pose: number[];
  /** 0 to 1, in the order of `EXPRESSIONS`. */
  expression: Float32Array;
}

export interface FollowOptions {
  /** How many faces to expect. While fewer are followed, the search for new ones comes sooner. */
  people: number;
  /** Frames a second. */
  rate: number;
}

export interface Follower {
  /** The faces of the next frame, whose pixels may be reused once this resolves. */
  next(frame: Frame): Promise<Face[]>;
}
