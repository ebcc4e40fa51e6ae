import { eachLine } from './number-rows.ts';
import { findColumn, readOpenFaceHeader, type OpenFaceHeader } from './openface.ts';
import type { Scene } from './scene.ts';
import { firstFrom } from './timeline.ts';

/** The entries to keep of one scene. */
interface Cut {
  scene: Scene;
  entries: number[];
  /** Whether the utterance has times. If not, its file must show how long the track is. */
  timed: boolean;
  /** Whether to keep the faces of too little confidence as well, since they show where someone sits. */
  withDoubtful: boolean;
}

/** The rows of the original that a cut keeps, in their order. */
function keptRows({ scene, entries, withDoubtful }: Cut): { time: number; row: number }[] {
  const { track, stamped } = scene;
  const seen = entries.map((entry) => ({ time: track.times[entry]!, row: track.rows[entry]! }));
  const doubtful = withDoubtful
    ? track.doubtful.filter(({ time }) => time >= stamped.start && time < stamped.end)
    : [];
  return [...seen, ...doubtful].sort((a, b) => a.row - b.row);
}

/** The stamps that a file must have for its reader to time a scene's frames as the whole track does. */
function stampsNeeded({ scene, timed }: Cut): number[] {
  const { times, irregular } = scene.track.clock;
  const last = times.length - 1;
  if (irregular === undefined) return timed || last < 0 ? [] : [last];
  const from = Math.max(0, firstFrom(times, scene.stamped.start) - 1);
  const to = Math.min(last, firstFrom(times, scene.stamped.end));
  const during = Array.from({ length: to - from + 1 }, (_, step) => from + step);
  return [...new Set([0, 1, irregular, ...during, last - 1, last])];
}

/** A row for a frame in which no face was found. */
function failedRow({ names, separator }: OpenFaceHeader, time: number, number: number): string {
  const cells = names.map((name): string | number => (name ? 0 : ''));
  cells[findColumn(names, 'timestamp')] = time;
  if (findColumn(names, 'frame') >= 0) cells[findColumn(names, 'frame')] = number;
  return cells.join(separator);
}

function excerptText(cut: Cut, header: OpenFaceHeader, lines: Map<number, string>): string {
  const { clock } = cut.scene.track;
  const kept = keptRows(cut).map(({ time, row }) => ({
    stamp: firstFrom(clock.times, time),
    line: lines.get(row)!,
  }));
  const shown = new Set(kept.map(({ stamp }) => stamp));
  const failed = stampsNeeded(cut)
    .filter((stamp) => !shown.has(stamp))
    .map((stamp) => ({ stamp, line: failedRow(header, clock.times[stamp]!, clock.numbers[stamp]!) }));
  const body = [...kept, ...failed].sort((a, b) => a.stamp - b.stamp);
  const heading = lines.get(header.row)!;
  if (!clock.renumbered || clock.irregular === undefined)
    return [heading, ...body.map(({ line }) => line), ''].join('\n');

  // An excerpt is too short to tell a slower rate from lost frames, so it gets the whole track's frame numbers.
  const renamed = heading.replace('\uFEFF', '').replace(/\bframe\b/i, 'source_frame');
  const numbered = body.map(({ stamp, line }) => `${clock.numbers[stamp]}${header.separator}${line}`);
  return [`frame${header.separator}${renamed}`, ...numbered, ''].join('\n');
}

/** For each cut of one OpenFace file, the text of a file with the original's own lines for the faces that are kept. */
export async function* trackExcerpts(file: string, cuts: Cut[]): AsyncGenerator<string> {
  const header = (await readOpenFaceHeader(file))!;
  const wanted = new Set(cuts.flatMap(keptRows).map(({ row }) => row));
  const lines = new Map<number, string>();
  await eachLine(file, (bytes, from, to, row) => {
    if (row === header.row || wanted.has(row)) lines.set(row, bytes.toString('utf8', from, to));
  });
  for (const cut of cuts) yield excerptText(cut, header, lines);
}
