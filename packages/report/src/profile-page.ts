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
  ['Model', 'Engine', 'Rate per second', 'Each', 'FLOPs each', 'Of core peak', 'Time by op'],
  ...timings.map(({ model, engine, work, rate, margin, flops, shareOfPeak, ops }) => [
    model,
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
    work,
    `${ratio.toFixed(2)} (${low.toFixed(2)} to ${high.toFixed(2)})`,
    verdict,
  ]),
];

function charts(work: Timing['work'], timings: Timing[]): Block[] {
  if (timings.length === 0) return [];
  const name = ({ model, engine }: Timing): string =>
    timings.some((other) => other.engine !== engine) ? `${model}, ${engine}` : model;
  const [scale, unit] =
    work === 'grid' ? [1e6, 'million '] : work === 'prediction' ? [1e3, 'thousand '] : [1, ''];
  const rates = timings.map((each) => ({
    x: name(each),
    y: each.rate / scale,
    low: (each.rate * (1 - each.margin)) / scale,
    high: (each.rate * (1 + each.margin)) / scale,
  }));
  const weight = (op: string): number =>
    timings.reduce((sum, { ops }) => sum + (ops.find((each) => each.op === op)?.share ?? 0), 0);
  const main = [...new Set(timings.flatMap(({ ops }) => ops.map(({ op }) => op)))]
    .sort((a, b) => weight(b) - weight(a))
    .slice(0, 7);
  const shares = timings.flatMap((each) => {
    const own = main.map((op) => ({
      x: name(each),
      series: op,
      y: 100 * (each.ops.find((other) => other.op === op)?.share ?? 0),
    }));
    return [
      ...own,
      {
        x: name(each),
        series: 'other',
        y: Math.max(
          0,
          own.reduce((rest, { y }) => rest - y, 100),
        ),
      },
    ];
  });
  return [
    { heading: TITLES[work] },
    {
      chart: {
        kind: 'bars',
        title: `${TITLES[work]}: rate`,
        x: '',
        y: `${unit}${UNITS[work]} per second`,
        points: rates,
      },
    },
    {
      chart: {
        kind: 'bars',
        title: `${TITLES[work]}: time by op`,
        x: '',
        y: '% of the time in the engine',
        points: shares,
      },
    },
  ];
}

export const profilePage = (profile: Profile, changes?: Change[]): Page => ({
  title: 'Fusion kernels',
  subtitle: describeProfile(profile),
  blocks: [
    { table: timingsTable(profile) },
    ...(changes ? [{ heading: 'Against the earlier profile' }, { table: changesTable(changes) }] : []),
    ...(['grid', 'training', 'fit', 'prediction'] as const).flatMap((work) =>
      charts(
        work,
        profile.timings.filter((each) => each.work === work),
      ),
    ),
  ],
});
