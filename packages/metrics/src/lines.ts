import { estimateOf } from './compare.ts';
import type { Curve } from './limit.ts';
import { CLEANEST, type AxisName, type Levels, type ModelResult } from './results.ts';

/** A path through one axis's levels, from less noise to more. */
export interface Line {
  name: 'wer' | 'snr' | 'both faces' | "speaker's face" | "listener's face";
  axis: AxisName;
  /** Places on the axis, and the noise at each: measured where that is known for every level, else as asked. */
  places: number[];
  x: number[];
  measured: boolean;
}

const FACE_LINES = [
  ['both faces', ({ speaker, listener }) => (speaker === listener ? speaker : NaN)],
  ["speaker's face", ({ speaker, listener }) => (listener === 1 ? speaker : NaN)],
  ["listener's face", ({ speaker, listener }) => (speaker === 1 ? listener : NaN)],
] as const satisfies [Line['name'], (level: Levels['face'][number]) => number][];

/** The lines of a grid. The four face corners alone make none: nothing lies between them. */
export function linesOf(levels: Levels): Line[] {
  const lines = (['wer', 'snr'] as const).map((axis): Line => {
    const own = levels[axis];
    const measured =
      own.some((each) => each.measured !== null) &&
      own.every((each) => each.measured !== null || each.level === null);
    return {
      name: axis,
      axis,
      places: [...own.keys()],
      x: own.map((each) => (measured ? each.measured : each.level) ?? Infinity),
      measured,
    };
  });
  for (const [name, shareOf] of FACE_LINES) {
    const places = [...levels.face.keys()].filter((place) => !Number.isNaN(shareOf(levels.face[place]!)));
    if (places.length > 2)
      lines.push({
        name,
        axis: 'face',
        places,
        x: places.map((place) => shareOf(levels.face[place]!)),
        measured: false,
      });
  }
  return lines.filter(({ places }) => places.length > 1);
}

/** A model's scores along a line, with the other axes at their cleanest. */
export const curveOf = (
  levels: Levels,
  result: ModelResult,
  { axis, places, x }: Line,
  metric?: number,
): Curve => ({
  x,
  scores: places.map((place) => estimateOf(levels, result, { ...CLEANEST, [axis]: place }, metric)),
});
