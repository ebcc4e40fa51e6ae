import { FACE_COLUMNS } from '@noisegrid/corpus';
import { Random } from '@noisegrid/noise';
import type { State } from './dialogue.ts';
import type { Lesson } from './script.ts';

const FPS = 15;

const UNITS = FACE_COLUMNS['action-units'];
const INTENSITIES = UNITS.filter((name) => name.endsWith('_r'));
const PRESENCE = UNITS.filter((name) => name.endsWith('_c')).map((name) =>
  INTENSITIES.indexOf(name.replace('_c', '_r')),
);
const HEADER = [
  'frame',
  'face_id',
  'timestamp',
  'confidence',
  'success',
  ...FACE_COLUMNS.gaze.slice(0, 8),
  ...FACE_COLUMNS.pose,
  ...UNITS,
].join(', ');

/** How much each state raises some action units, and tilts the head (in radians). */
const EXPRESSIONS: Record<State, Record<string, number>> = {
  other: { AU12_r: 0.2 },
  confusion: { AU04_r: 1, AU07_r: 0.7, AU01_r: 0.5, AU14_r: 0.4, tilt: 0.12 },
  conflict: { AU04_r: 0.7, AU05_r: 0.7, AU23_r: 0.8, AU09_r: 0.5, AU10_r: 0.5 },
};

const HUNDREDTHS = Array.from({ length: 1001 }, (_, at) => ((at - 500) / 100).toFixed(2));
const format = (value: number): string =>
  HUNDREDTHS[Math.max(0, Math.min(1000, Math.round(100 * value) + 500))]!;

/**
 * A pair's OpenFace file, as multi-face mode writes it: a lost face has no row or a failed one, and ids are
 * slots that change hands. Also the true share of each turn in which the speaker and the listener are seen.
 */
export function recordFaces({ name, seed, turns, seconds }: Lesson): {
  text: string;
  tracked: [number, number][];
} {
  const random = new Random(seed, 'faces', name);
  const jitter = (size: number): number => size * random.uniform(-1.7, 1.7);
  const centre = random.uniform(-120, 120);
  const learners = [-1, 1].map((side) => ({
    x: centre + side * random.uniform(150, 230),
    z: random.uniform(550, 750),
    rest: INTENSITIES.map(() => random.uniform(0, 0.6)),
    now: INTENSITIES.map(() => 0),
    aim: INTENSITIES.map(() => 0),
    tilt: 0,
  }));
  const lines = [HEADER];
  let [frame, swapped] = [0, 0];

  /** Writes the frames up to `until` and returns how many of them show each seat. */
  function film(until: number, lostAt: (seat: number, share: number) => boolean): [number, number] {
    const seen: [number, number] = [0, 0];
    for (const first = frame; frame < until; frame++) {
      for (const [seat, learner] of learners.entries()) {
        const { now, aim, x, z, tilt } = learner;
        const lost = lostAt(seat, (frame - first + 0.5) / (until - first));
        for (let unit = 0; unit < now.length; unit++)
          now[unit]! += 0.4 * (aim[unit]! - now[unit]!) + jitter(0.12);
        if (lost && random.uniform() < 0.8) continue;
        if (!lost) seen[seat]!++;
        const [across, down] = [jitter(0.15) + tilt, 0.25 + jitter(0.1)];
        const eye = `${format(across)}, ${format(down)}, ${format(-Math.sqrt(Math.max(0, 1 - across ** 2 - down ** 2)))}`;
        let line = `${frame + 1}, ${seat ^ swapped}, ${(frame / FPS).toFixed(3)}, ${lost ? '0.02, 0' : '0.98, 1'}, ${eye}, ${eye}, ${format(across)}, ${format(down)}`;
        line += `, ${Math.round(x + jitter(15))}, ${Math.round(30 + jitter(8))}, ${Math.round(z + jitter(20))}, ${format(jitter(0.08))}, ${format(jitter(0.1))}, ${format(tilt + jitter(0.06))}`;
        for (const value of now) line += `, ${format(lost ? random.uniform(0, 5) : Math.max(0, value))}`;
        for (const unit of PRESENCE) line += now[unit]! > 1 ? ', 1.00' : ', 0.00';
        lines.push(line);
      }
    }
    return seen;
  }

  function feel(seat: number, state: State, speaking: boolean): void {
    const [learner, strength] = [learners[seat]!, random.uniform(0.5, 1.5)];
    const mouth = (unit: string): number => (speaking && (unit === 'AU25_r' || unit === 'AU26_r') ? 0.9 : 0);
    learner.aim = INTENSITIES.map(
      (unit, at) =>
        learner.rest[at]! + strength * (EXPRESSIONS[state][unit] ?? 0) + mouth(unit) + 0.25 * random.normal(),
    );
    learner.tilt = strength * (EXPRESSIONS[state].tilt ?? 0) + 0.06 * random.normal();
  }

  const frameAt = (time: number): number => Math.ceil(time * FPS - 1e-6);
  const tracked = turns.map(({ seat, shown, start, end, lost }): [number, number] => {
    for (const each of [0, 1]) feel(each, 'other', false);
    film(frameAt(start), () => false);
    feel(seat, shown.speaker, true);
    feel(1 - seat, shown.listener, false);
    const froms = lost.map((share) => random.uniform(0, 1 - share));
    const frames = frameAt(end) - frame;
    const seen = film(frameAt(end), (each, share) => {
      const role = each === seat ? 0 : 1;
      return share > froms[role]! && share < froms[role]! + lost[role];
    });
    if (lost.some(Boolean)) swapped = random.below(2);
    return [seen[seat]! / frames, seen[1 - seat]! / frames];
  });
  film(frameAt(seconds), () => false);
  return { text: `${lines.join('\n')}\n`, tracked };
}
