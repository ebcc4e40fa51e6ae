import { gzipSync } from 'node:zlib';
import {
  bestAt,
  cellAt,
  cellCount,
  estimateAt,
  majorityBaseline,
  positionOf,
  positionsOf,
  scoreInterval,
  scoresAt,
  usedAxes,
  type Levels,
  type Position,
  type Run,
} from '@noisegrid/metrics';
import { PLANES, SCORE_UNIT, type ExplorerData } from './explorer-data.ts';

/** The most numbers that a page holds. Past it, the page shows every second level, or third; the tables keep all. */
const MOST_NUMBERS = 8e6;
const MOST_LEVELS = 120;

/** The places on each axis that the page shows. */
function thin({ summary: { levels, corpus }, results }: Run): Record<keyof Position, number[]> {
  const planes = PLANES.confusion(corpus.classes.length) + corpus.classes.length ** 2;
  for (let most = MOST_LEVELS; ; most = Math.floor(0.8 * most)) {
    const keep = (all: unknown[]): number[] =>
      [...all.keys()].filter(
        (at) => at < 2 || at === all.length - 1 || at % Math.ceil(all.length / most) === 0,
      );
    const places = { wer: keep(levels.wer), snr: keep(levels.snr), face: keep(levels.face) };
    if (
      most < 8 ||
      planes * results.reduce((sum, { axes }) => sum + cellCount(places, axes), 0) <= MOST_NUMBERS
    )
      return places;
  }
}

/** Packs every cell's scores and confusion for the page. */
export function packRun(
  run: Run,
): Pick<ExplorerData, 'levels' | 'classes' | 'baselines' | 'results' | 'best' | 'packed'> {
  const { levels: all, corpus } = run.summary;
  const classes = corpus.classes.length;
  const places = thin(run);
  const levels: Levels = {
    wer: places.wer.map((at) => all.wer[at]!),
    snr: places.snr.map((at) => all.snr[at]!),
    face: places.face.map((at) => all.face[at]!),
  };
  const original = ({ wer, snr, face }: Position): Position => ({
    wer: places.wer[wer] ?? 0,
    snr: places.snr[snr] ?? 0,
    face: places.face[face] ?? 0,
  });
  const parts: Int32Array[] = [];
  const reserve = (length: number): [Int32Array, number] => {
    const at = parts.reduce((sum, part) => sum + part.length, 0);
    parts.push(new Int32Array(length));
    return [parts.at(-1)!, at];
  };

  const results = run.results.map(({ model, training, axes, surface }) => {
    const cells = cellCount(levels, axes);
    const [planes, at] = reserve(cells * (PLANES.confusion(classes) + classes ** 2));
    for (let cell = 0; cell < cells; cell++) {
      const source = cellAt(all, axes, original(positionOf(levels, axes, cell)));
      const { value, low, high } = scoreInterval(estimateAt(surface, source));
      const { accuracy, f1 } = scoresAt(surface, source, classes);
      [value, low, high, accuracy, ...f1].forEach(
        (score, plane) => (planes[plane * cells + cell] = Math.round(score / SCORE_UNIT)),
      );
      for (let entry = 0; entry < classes ** 2; entry++) {
        let sum = 0;
        for (const pooled of surface.pooled) sum += pooled[source * classes ** 2 + entry]!;
        planes[(PLANES.confusion(classes) + entry) * cells + cell] = Math.round(sum / surface.pooled.length);
      }
    }
    return { model, training, axes, at };
  });

  const best: ExplorerData['best'] = {};
  for (const training of new Set(results.map((result) => result.training))) {
    const [own, cells] = [
      run.results.filter((result) => result.training === training),
      cellCount(levels, usedAxes(levels)),
    ];
    const [planes, at] = reserve(2 * cells);
    let cell = 0;
    for (const position of positionsOf(levels)) {
      const { best: winner, tied } = bestAt(all, own, original(position));
      planes[cell] = winner;
      planes[cells + cell++] = tied.length;
    }
    best[training] = at;
  }

  const numbers = new Int32Array(parts.reduce((sum, part) => sum + part.length, 0));
  parts.reduce((at, part) => (numbers.set(part, at), at + part.length), 0);
  for (let at = numbers.length - 1; at > 0; at--) numbers[at]! -= numbers[at - 1]!;
  const { macroF1, accuracy, f1 } = majorityBaseline(corpus.classSizes);
  return {
    levels,
    classes: corpus.classes,
    baselines: [macroF1, macroF1, macroF1, accuracy, ...f1],
    results,
    best,
    packed: gzipSync(numbers, { level: 3 }).toString('base64'),
  };
}
