import type { Vector } from './pose.ts';

/** Takes a face's points in each frame in turn, with its size in pixels, and gives them with less jitter. */
export type Smoother = (points: Vector[], size: number) => Vector[];

/** MediaPipe's settings, in hertz: the cutoff at rest, its rise for a speed of one face a second, and the cutoff for that speed. */
const RESTING_CUTOFF = 0.05;
const CUTOFF_PER_SPEED = 80;
const SPEED_CUTOFF = 1;

/** The 1€ filter (Casiez et al. 2012), which holds a resting point still and lets a moving one through. It never looks ahead. */
export function pointSmoother(rate: number): Smoother {
  const weightFor = (cutoff: number): number => 1 / (1 + rate / (2 * Math.PI * cutoff));
  let last: Vector[] = [];
  let smoothed: Float64Array;
  let speeds: Float64Array;

  return (points, size) => {
    smoothed ??= Float64Array.from(points.flat());
    speeds ??= new Float64Array(smoothed.length);
    function smooth(point: number, axis: 0 | 1 | 2): number {
      const index = 3 * point + axis;
      const value = points[point]![axis];
      const speed = ((value - (last[point]?.[axis] ?? value)) * rate) / size;
      speeds[index]! += weightFor(SPEED_CUTOFF) * (speed - speeds[index]!);
      const cutoff = RESTING_CUTOFF + CUTOFF_PER_SPEED * Math.abs(speeds[index]!);
      smoothed[index]! += weightFor(cutoff) * (value - smoothed[index]!);
      return smoothed[index]!;
    }
    const steadied = points.map((_, point): Vector => [smooth(point, 0), smooth(point, 1), smooth(point, 2)]);
    last = points;
    return steadied;
  };
}
