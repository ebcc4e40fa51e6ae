import { canonical, InputError, parseNumber, type Modality } from '@noisegrid/corpus';
import type { AxisName } from '@noisegrid/metrics';
import { FACE_CONDITIONS, FACE_CORNERS, type FaceLevel } from '@noisegrid/noise';
import { z } from 'zod';

/** Noise levels, cleanest first. An SNR of Infinity is no added noise. */
export interface Grid {
  wer: number[];
  snr: number[];
  face: FaceLevel[];
}

export const AXIS_OF = { text: 'wer', audio: 'snr', face: 'face' } as const satisfies Record<
  Modality,
  AxisName
>;

const MAX_LEVELS = 2001;
const MAX_CELLS = 2_000_000;

const range = z.strictObject({ from: z.number(), to: z.number(), step: z.number() });
const level = z.union([
  z.number(),
  z.string(),
  range,
  z.strictObject({ speaker: z.number(), listener: z.number() }),
]);
export const levelsSchema = z.union([level, z.array(level).min(1)]);
type Level = z.infer<typeof level>;
type Setting = z.infer<typeof levelsSchema>;

const FORMS = {
  wer: 'Give WERs from 0 to 1, such as 0,0.1,0.3 or 0:0.5:0.01 (from:to:step).',
  snr: 'Give "clean" or decibels from -100 to 100, such as clean,20,0 or clean,-10:30:1 (from:to:step).',
  face: 'Give both, speaker, listener, neither, a share of frames such as 0.5, or speaker/listener shares such as 0.5/1.',
};

function refuse(axis: AxisName, cause: string): never {
  throw new InputError({ cause: `The ${axis} axis ${cause}`, fix: FORMS[axis] });
}

function expandRange(axis: AxisName, { from, to, step }: z.infer<typeof range>): number[] {
  if (step === 0) refuse(axis, 'has a step of zero.');
  const count = Math.floor(Math.abs((to - from) / step) + 1e-9) + 1;
  if (count > MAX_LEVELS)
    refuse(
      axis,
      `has ${count.toLocaleString('en')} levels; the limit is ${MAX_LEVELS.toLocaleString('en')}.`,
    );
  const stride = Math.sign(to - from) * Math.abs(step);
  // Adding 0 turns −0 into 0.
  return Array.from({ length: count }, (_, place) => Number((from + stride * place).toFixed(9)) + 0);
}

/** Spells out lists and ranges. */
function expand(axis: AxisName, setting: Setting): Exclude<Level, { step: number }>[] {
  if (Array.isArray(setting)) return setting.flatMap((item) => expand(axis, item));
  if (typeof setting === 'number') return [setting];
  if (typeof setting === 'object') return 'step' in setting ? expandRange(axis, setting) : [setting];
  if (setting.includes(',')) return expand(axis, setting.split(','));
  const numbers = setting.split(':').map((part) => parseNumber(part.trim()));
  if (numbers.length === 1) return Number.isNaN(numbers[0]) ? [canonical(setting)] : numbers;
  if (numbers.length !== 3 || numbers.some(Number.isNaN)) refuse(axis, `has the range "${setting}".`);
  const [from, to, step] = numbers as [number, number, number];
  return expandRange(axis, { from, to, step });
}

function within(axis: AxisName, value: unknown, low: number, high: number): number {
  return typeof value === 'number' && value >= low && value <= high
    ? value
    : refuse(axis, `has the level ${JSON.stringify(value)}.`);
}

type OneLevel = ReturnType<typeof expand>[number];

const werLevel = (value: OneLevel): number => (value === 'clean' ? 0 : within('wer', value, 0, 1));

const snrLevel = (value: OneLevel): number =>
  value === 'clean' || value === 'inf' ? Infinity : within('snr', value, -100, 100);

function sharesOf(value: OneLevel): number[] {
  if (typeof value === 'object') return [value.speaker, value.listener];
  if (typeof value === 'number') return [value, value];
  return value.split('/').map(parseNumber);
}

function faceLevel(value: OneLevel): FaceLevel {
  const corner = FACE_CONDITIONS.find((name) => name === value);
  if (corner) return FACE_CORNERS[corner];
  const shares = sharesOf(value);
  if (shares.length !== 2 || !shares.every((share) => share >= 0 && share <= 1))
    refuse('face', `has the level ${JSON.stringify(value)}.`);
  return { speaker: shares[0]!, listener: shares[1]! };
}

/** A corner's name, or the two shares as "speaker/listener". */
export const faceName = ({ speaker, listener }: FaceLevel): string =>
  FACE_CONDITIONS.find(
    (name) => FACE_CORNERS[name].speaker === speaker && FACE_CORNERS[name].listener === listener,
  ) ?? `${speaker}/${listener}`;

export function parseGrid({
  wer = '0:1:0.01',
  snr = 'clean,-10:30:1',
  face = FACE_CONDITIONS,
}: Partial<Record<AxisName, Setting>> = {}): Grid {
  const faceLevels = expand('face', face).map(faceLevel);
  const faces = new Map(faceLevels.map((shares) => [faceName(shares), shares]));
  const wers = new Set(expand('wer', wer).map(werLevel));
  const snrs = new Set(expand('snr', snr).map(snrLevel));
  const grid = {
    wer: [...wers].sort((a, b) => a - b),
    snr: [...snrs].sort((a, b) => b - a),
    face: [...faces.values()].sort(
      (a, b) => b.speaker + b.listener - a.speaker - a.listener || b.speaker - a.speaker,
    ),
  };
  const cells = grid.wer.length * grid.snr.length * grid.face.length;
  if (cells > MAX_CELLS) {
    throw new InputError({
      cause: `The grid has ${cells.toLocaleString('en')} cells; the limit is ${MAX_CELLS.toLocaleString('en')}.`,
      fix: 'Use larger steps.',
    });
  }
  return grid;
}

/** Training draws come from this grid's ranges, whatever grid is scored. */
export const DEFAULT_GRID = parseGrid();
