import type { Follower, FollowOptions } from './face.ts';
import type { TrackerFiles } from './files.ts';

export declare function followFaces(files: TrackerFiles, options: FollowOptions): Promise<Follower>;
