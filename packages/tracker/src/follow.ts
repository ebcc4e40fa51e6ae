import type { Frame } from '@noisegrid/corpus';
import type { Region } from './crop.ts';
import type { Face, Follower, FollowOptions } from './face.ts';
import type { TrackerFiles } from './files.ts';
import type { Mesh } from './landmarker.ts';
import { modelsOf, type Models } from './models.ts';
import { pointSmoother, type Smoother } from './smooth.ts';

/** MediaPipe's default. */
const LEAST_CONFIDENCE = 0.5;

/** Seconds between searches: while someone is missing, at the frame's full size while someone is missing, and otherwise. */
const SEARCH_MISSING = 0.25;
const SEARCH_CLOSELY = 1;
const SEARCH_ANYWAY = 2;

/** Faces that are followed beyond those expected, so that a passer-by or a poster takes nobody's place. The largest are kept. */
const SPARE_FACES = 2;

/** The longer sides, in pixels, that a frame is scaled to for a search: one for most faces, and one for those that fill it. */
const USUAL_SIDE = 640;
const COARSE_SIDE = 160;

const isSameHead = (a: Region, b: Region): boolean =>
  Math.hypot(a.x - b.x, a.y - b.y) < Math.max(a.size, b.size) / 2;

function isFace({ confidence, region }: Mesh, { width, height }: Frame): boolean {
  const isInFrame = region.x >= 0 && region.x <= width && region.y >= 0 && region.y <= height;
  return confidence >= LEAST_CONFIDENCE && isInFrame;
}

/** A face in one frame. It has a smoother if it was followed from the frame before. */
type Track = Mesh & { smooth?: Smoother };

/** The faces of one frame, to which a head is added only once. */
class FoundFaces {
  readonly tracks: Track[] = [];
  private readonly tried: Region[] = [];
  private readonly models: Models;
  private readonly frame: Frame;

  constructor(models: Models, frame: Frame) {
    this.models = models;
    this.frame = frame;
  }

  /** Adds the face that is at or near the track, if there is one. */
  async follow({ region, smooth }: Track): Promise<void> {
    const mesh = await this.models.mesh(this.frame, region);
    if (isFace(mesh, this.frame) && !this.has(mesh.region)) this.tracks.push({ ...mesh, smooth });
  }

  /** Adds the faces that the detector finds in the frame scaled to `side`. */
  async search(side: number): Promise<void> {
    for (const region of await this.models.detect(this.frame, side)) {
      if (this.has(region) || this.tried.some((other) => isSameHead(other, region))) continue;
      this.tried.push(region);
      // The detector's box is not the mesh's. Fitting twice gives a first frame the same crop as later ones.
      const rough = await this.models.mesh(this.frame, region);
      if (isFace(rough, this.frame)) await this.follow(rough);
    }
  }

  private has(region: Region): boolean {
    return this.tracks.some((track) => isSameHead(track.region, region));
  }
}

/** Follows each face from where it was in the frame before. The detector costs as much as two faces, so it runs only now and then. */
export function followWith(models: Models, { people, rate }: FollowOptions): Follower {
  let tracks: Track[] = [];
  let framesSinceSearch = Infinity;
  let framesSinceCloseSearch = Infinity;

  async function searchIfDue(found: FoundFaces, frame: Frame): Promise<void> {
    const isMissing = (): boolean => found.tracks.length < people;
    const isJustLost = isMissing() && found.tracks.length < tracks.length;
    const pause = isMissing() ? SEARCH_MISSING : SEARCH_ANYWAY;
    if (!isJustLost && framesSinceSearch < pause * rate) return;
    framesSinceSearch = 0;
    const longerSide = Math.max(frame.width, frame.height);
    await found.search(Math.min(USUAL_SIDE, 2 * longerSide));
    await found.search(COARSE_SIDE);
    if (!isMissing() || longerSide <= USUAL_SIDE || framesSinceCloseSearch < SEARCH_CLOSELY * rate) return;
    framesSinceCloseSearch = 0;
    await found.search(longerSide);
  }

  async function describe(track: Track, frame: Frame): Promise<Face> {
    const { x, y, size } = track.region;
    track.smooth ??= pointSmoother(rate);
    const points = track.smooth(track.points, size);
    const expression = await models.expression(points);
    return { x, y, size, confidence: track.confidence, pose: models.pose(points, frame), expression };
  }

  return {
    async next(frame) {
      const { width, height, pixels } = frame;
      if (!(width > 0 && height > 0) || width % 2 || height % 2 || pixels.length !== 1.5 * width * height)
        throw new RangeError(
          `${pixels.length} bytes are not a yuv420p frame of ${width} × ${height} with even sides.`,
        );
      const found = new FoundFaces(models, frame);
      for (const track of tracks) await found.follow(track);
      framesSinceSearch++;
      framesSinceCloseSearch++;
      await searchIfDue(found, frame);

      tracks = found.tracks.toSorted((a, b) => b.region.size - a.region.size).slice(0, people + SPARE_FACES);
      const faces: Face[] = [];
      for (const track of tracks) faces.push(await describe(track, frame));
      return faces.sort((a, b) => a.x - b.x);
    },
  };
}

/** A follower for one stretch of consecutive frames, which gives faces from left to right. They depend on those frames alone. */
export async function followFaces(files: TrackerFiles, options: FollowOptions): Promise<Follower> {
  return followWith(await modelsOf(files), options);
}
