import { percent } from '@noisegrid/metrics';
import type { Change, Profile, Timing } from '@noisegrid/profile';
import type { Block, Page } from './document.ts';

const UNITS = { prediction: 'predictions', training: 'steps', fit: 'utterances', grid: 'cells' };
const TITLES = {
  prediction: 'One prediction',
  training: 'A training step',
  fit: 'A whole fit',
  grid: 'Grid scoring',
};

const compact = (value: number): string =>
  new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 })
    .format(value)
    .replace('B', 'G');

function timeEach(rate: number): string {
  const [scale, unit] = rate > 1e6 ? [1e9, 'ns'] : rate > 1e3 ? [1e6, 'µs'] : [1e3, 'ms'];
  return `${Number((scale / rate).toPrecision(3))} ${unit}`;
}

export function describeProfile({ cpu, peakFlops, sizes }: Profile): string {
  const { widths, levels, sentences, classes, batch } = sizes;
  const inputs = Object.entries(widths).map(
    ([modality, width]) => `${modality} ${width} wide at ${levels[modality as keyof typeof levels]} levels`,
  );
  const text = widths.text ? ` (${sentences.toFixed(1)} distinct sentences)` : '';
  return `One core of ${cpu}, whose matrix-multiply peak measured ${Math.round(peakFlops / 1e9)} GFLOP/s. Random inputs: ${inputs.join(', ')}${text}; ${classes} classes; batch ${batch}. A cell is one utterance in one cell.`;
}

export const timingsTable = ({ timings }: Profile): string[][] => [
  ['Model', 'Work', 'Engine', 'Rate per second', 'Each', 'FLOPs each', 'Of core peak', 'Time by op'],
  ...timings.map(({ model, engine, work, rate, margin, flops, shareOfPeak, ops }) => [
    model,
    TITLES[work].toLowerCase(),
    engine,
    `${compact(rate)} ${UNITS[work]} ± ${percent(margin)}`,
    timeEach(rate),
    flops > 0 ? compact(flops) : '',
    flops > 0 ? percent(shareOfPeak) : '',
    ops
      .slice(0, 3)
      .map(({ op, share }) => `${op} ${percent(share)}`)
      .join(', '),
  ]),
];

export const changesTable = (changes: Change[]): string[][] => [
  ['Model', 'Engine', 'Work', 'New rate over old', 'Verdict'],
  ...changes.map(({ model, engine, work, ratio, low, high, verdict }) => [
    model,
    engine,
    TITLES[work].toLowerCase(),
    `${ratio.toFixed(2)} (${low.toFixed(2)} to ${high.toFixed(2)})`,
    verdict,
  ]),
];

/** With the rest as "other", these fill the palette. */
const MOST_OPS = 11;

const shareOf = ({ ops }: Timing, name: string): number => ops.find(({ op }) => op === name)?.share ?? 0;

/** The ops that take the most time over the whole profile. Every chart gives them the same colours. */
function mainOps(timings: Timing[]): string[] {
  const total = (op: string): number => timings.reduce((sum, timing) => sum + shareOf(timing, op), 0);
  const names = [...new Set(timings.flatMap(({ ops }) => ops.map(({ op }) => op)))];
  return names.sort((a, b) => total(b) - total(a)).slice(0, MOST_OPS);
}

const RATE_SCALES = {
  grid: { scale: 1e6, prefix: 'million ' },
  prediction: { scale: 1e3, prefix: 'thousand ' },
  training: { scale: 1, prefix: '' },
  fit: { scale: 1, prefix: '' },
};

function charts(work: Timing['work'], profile: Profile): Block[] {
  const timings = profile.timings.filter((timing) => timing.work === work);
  if (timings.length === 0) return [];
  const onEngines = timings.filter(({ ops }) => ops.length > 0);
  const hasTwoEngines = new Set(onEngines.map(({ engine }) => engine)).size > 1;
  const name = ({ model, engine }: Timing): string => (hasTwoEngines ? `${model}, ${engine}` : model);
  const { scale, prefix } = RATE_SCALES[work];
  const rates = timings.map((timing) => ({
    x: name(timing),
    y: timing.rate / scale,
    low: (timing.rate * Math.max(0, 1 - timing.margin)) / scale,
    high: (timing.rate * (1 + timing.margin)) / scale,
  }));
  const main = mainOps(profile.timings);
  const shares = onEngines.flatMap((timing) => {
    const parts = main.map((op) => ({ x: name(timing), series: op, y: 100 * shareOf(timing, op) }));
    const rest = parts.reduce((left, { y }) => left - y, 100);
    return [...parts, { x: name(timing), series: 'other', y: rest }].filter(({ y }) => y > 1e-6);
  });

  const title = TITLES[work];
  const rateChart = { title: `${title}: rate`, y: `${prefix}${UNITS[work]} per second`, points: rates };
  const opChart = { title: `${title}: time by op`, y: '% of the time in the engine', points: shares };
  const blocks: Block[] = [{ heading: title }, { chart: { kind: 'bars', x: '', ...rateChart } }];
  if (shares.length > 0)
    blocks.push({ chart: { kind: 'bars', x: '', series: [...main, 'other'], ...opChart } });
  return blocks;
}

export const profilePage = (profile: Profile, changes?: Change[]): Page => ({
  title: 'Fusion kernels',
  subtitle: describeProfile(profile),
  blocks: [
    { table: timingsTable(profile) },
    ...(changes ? [{ heading: 'Against the earlier profile' }, { table: changesTable(changes) }] : []),
    ...(['grid', 'training', 'fit', 'prediction'] as const).flatMap((work) => charts(work, profile)),
  ],
});
