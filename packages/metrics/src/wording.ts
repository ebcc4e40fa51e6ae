import type { Interval } from './jackknife.ts';
import type { Crossing, Limit } from './limit.ts';
import type { Line } from './lines.ts';
import type { AxisName, Levels, RunSummary, StudyRecord } from './results.ts';

export const formatScore = ({ value, low, high }: Interval): string =>
  `${value.toFixed(3)} (${low.toFixed(3)} to ${high.toFixed(3)})`;

export const percent = (share: number): string => `${Math.round(100 * share)}%`;

export const capital = (text: string): string => text[0]!.toUpperCase() + text.slice(1);

export const listOf = (items: string[]): string => new Intl.ListFormat('en-GB').format(items);

/** The models whose probabilities a late fusion names, or else the model itself. */
export const partsOf = (model: string): string[] =>
  model.startsWith('late:') ? model.slice('late:'.length).split('+') : [model];

export function modelTitle(model: string, { external = {} }: Partial<RunSummary['study']> = {}): string {
  if (Object.hasOwn(external, model)) return `the external model “${model}”`;
  const [fusion, modalities] = model.split(/:(.*)/);
  if (['text', 'audio', 'face'].includes(model)) return `the ${model} network`;
  if (fusion === 'linear' && modalities && !modalities.includes('+')) return `the linear ${modalities} model`;
  return `${fusion} fusion${modalities ? ` of ${listOf(modalities.split('+'))}` : ''}`;
}

/** What limits and the verdict go by. */
export const scoreName = ({ target }: Pick<StudyRecord, 'target'>): string =>
  target === undefined ? 'macro-F1' : `F1 for “${target}”`;

export function formatLevel({ axis }: Pick<Line, 'axis'>, x: number): string {
  if (axis === 'wer') return x.toFixed(2);
  return axis === 'snr' ? formatDecibels(x) : percent(x);
}

export function withUnit(line: Line, x: number): string {
  if (line.axis === 'face')
    return `${percent(x)} of the frames of ${line.name === 'both faces' ? '' : 'the '}${line.name}`;
  return `${line.axis === 'snr' && !line.measured ? 'added-noise ' : ''}${line.axis.toUpperCase()} ${formatLevel(line, x)}`;
}

function formatCrossing(line: Line, crossing: Crossing): string {
  if (crossing === 'never') return `beyond ${formatLevel(line, line.x.at(-1)!)}`;
  if (crossing === 'first-step') return `over ${formatLevel(line, line.x[1]!)}`;
  return crossing === 'clean' ? crossing : formatLevel(line, crossing);
}

export const limitRange = (line: Line, { earliest, latest }: Limit): string =>
  `${formatCrossing(line, earliest)} to ${formatCrossing(line, latest)}`;

/** A limit for a table's cell. */
export function formatLimit(line: Line, limit: Limit): string {
  if (limit.at === 'clean') return 'under the floor';
  if (limit.at !== 'never') return `${formatCrossing(line, limit.at)} (${limitRange(line, limit)})`;
  const end = formatCrossing(line, limit.at);
  return limit.earliest === 'never' ? end : `${end} (from ${formatCrossing(line, limit.earliest)})`;
}

/** Where a limit lies, to follow a verb such as "is". It must not be "clean". */
export function limitPlace(line: Line, limit: Limit): string {
  const { at, earliest } = limit;
  if (at === 'first-step') return `before ${withUnit(line, line.x[1]!)}, the least noise that was added`;
  if (typeof at === 'number') return `at ${withUnit(line, at)} (${limitRange(line, limit)})`;
  const doubt = earliest === 'never' ? '' : ` (but perhaps from ${formatCrossing(line, earliest)})`;
  return `beyond ${withUnit(line, line.x.at(-1)!)}${doubt}`;
}

export const FACE_NAMES: Record<string, string> = {
  both: 'both faces',
  speaker: "only the speaker's face",
  listener: "only the listener's face",
  neither: 'no face',
};

/** One level of an axis, to follow "with". */
export function levelPhrase(levels: Levels, axis: AxisName, place: number): string {
  if (axis === 'face')
    return FACE_NAMES[levels.face[place]!.level] ?? `face shares ${levels.face[place]!.level}`;
  const { level } = levels[axis][place]!;
  if (axis === 'wer') return level === 0 ? 'clean text' : `WER ${level}`;
  return level === null ? 'clean audio' : `noise added at ${level} dB`;
}

export const formatDecibels = (value: number): string => `${value.toFixed(1).replace('-0.0', '0.0')} dB`;
