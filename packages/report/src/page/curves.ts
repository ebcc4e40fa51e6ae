import {
  CLEANEST,
  formatLevel,
  linesOf,
  MACRO_F1,
  usedAxes,
  type AxisName,
  type Line,
} from '@noisegrid/metrics';
import * as Plot from '@observablehq/plot';
import type { PackedResult } from '../explorer-data.ts';
import type { Key } from './caption.ts';
import { CENTRED, figure } from './figure.ts';
import { limitAlong } from './limits.ts';
import { colourOf, dashOf, GREY, INK, PAPER } from './palette.ts';
import { metricName, scoreAt, type View } from './view.ts';
import { ADDED_SNR, describeFigure, lineLabel } from './wording.ts';

/** How many fusions are drawn beside the chosen model and the single modalities. */
const BEST_FUSIONS = 2;
const BAND_OPACITY = 0.2;
const BASELINE_DASH = '1 3';
const HALO = { stroke: PAPER, strokeWidth: 3 };

/** The models to draw along some places of an axis, the chosen one first. A model keeps its colour in every figure. */
function seriesOf(view: View, axis: AxisName, places: number[], x: (number | string)[]) {
  const readers = view.rivals.filter(({ axes }) => axes.includes(axis));
  const all = readers.map((result) => {
    const points = places.map((place, step) => ({
      x: x[step]!,
      ...scoreAt(view, result, { ...CLEANEST, face: view.face, [axis]: place }),
    }));
    const total = points.reduce((sum, { value }) => sum + value, 0);
    return { result, points, total, colour: colourOf(view.rivals.indexOf(result)) };
  });
  all.sort((a, b) => b.total - a.total);
  const chosen = all.filter(({ result }) => result === view.result);
  const others = all.filter(({ result }) => result !== view.result);
  const best = others.filter(({ result }) => result.axes.length > 1).slice(0, BEST_FUSIONS);
  const shown = others.filter(
    (series) => view.showsAllModels || series.result.axes.length === 1 || best.includes(series),
  );
  return [...chosen, ...shown].map((series, place) => ({
    ...series,
    dash: dashOf(place),
    width: series.result === view.result ? 3 : 1.6,
  }));
}

/** The floor and the baseline, and their entries in the legend. */
function rulesOf({ data, metric, floor }: View): { marks: Plot.Markish; keys: Key[] } {
  const baseline = data.baselines[metric]!;
  return {
    marks: [
      Plot.ruleY([floor], { stroke: INK }),
      Plot.ruleY([baseline], { stroke: GREY, strokeDasharray: BASELINE_DASH, strokeWidth: 1.5 }),
    ],
    keys: [
      { label: `floor, ${floor.toFixed(3)}`, colour: INK, dash: '', width: 1 },
      { label: `baseline, ${baseline.toFixed(3)}`, colour: GREY, dash: BASELINE_DASH, width: 1.5 },
    ],
  };
}

const scoreAxis = (view: View) => ({ label: metricName(view), grid: true, nice: true, ...CENTRED });

/** A model's scores on real recognisers' output, which exist only for macro-F1 and the cleanest faces. */
function realScores({ data, metric, face }: View, { model, training }: PackedResult) {
  if (metric !== MACRO_F1 || face !== 0) return [];
  return data.recognisers
    .filter(({ snr }) => snr === null)
    .flatMap(({ name, wer, scores }) => {
      const found = scores.find((score) => score.model === model && score.training === training);
      return found ? { name, wer, value: found.score.value } : [];
    });
}

function limitMark(view: View, { name, axis }: Line): { marks: Plot.Markish; keys: Key[] } {
  const line = linesOf(view.data.allLevels).find((whole) => whole.name === name)!;
  const limit = view.result.axes.includes(axis) ? limitAlong(view, view.result, line) : undefined;
  if (typeof limit !== 'number') return { marks: null, keys: [] };
  const label = `limit of ${view.result.model}, ${formatLevel(line, limit)}`;
  return {
    marks: Plot.dot([limit], { x: Plot.identity, y: () => view.floor, r: 5, fill: INK, stroke: PAPER }),
    keys: [{ label, colour: INK, isDot: true }],
  };
}

function lineFigure(view: View, line: Line): HTMLElement {
  const { axis, name, places } = line;
  // With no noise at all there is no finite SNR, so that level stands apart at the left.
  const isApart = !Number.isFinite(line.x[0]);
  const x = isApart ? line.x.with(0, line.x[1]! + Math.max(3, 0.1 * (line.x[1]! - line.x.at(-1)!))) : line.x;
  const startsClean = axis === 'snr' && view.data.levels.snr[0]!.level === null;

  const series = seriesOf(view, axis, places, x);
  const leader = series[0]!;
  const real = axis === 'wer' ? realScores(view, leader.result) : [];
  const rules = rulesOf(view);
  const limit = limitMark(view, line);
  const keys: Key[] = [
    ...series.map(({ result, colour, dash, width }) => ({ label: result.model, colour, dash, width })),
    { label: `95% interval of ${leader.result.model}`, colour: leader.colour, opacity: BAND_OPACITY },
    ...rules.keys,
    ...limit.keys,
  ];
  if (real.length > 0)
    keys.push({ label: `${leader.result.model} on a real recogniser`, colour: leader.colour, isDot: true });

  const title = `${metricName(view)} against ${axis === 'face' ? `frames kept, ${name}` : axis.toUpperCase()}`;
  const tickFormat = (value: number): string => (isApart && value > line.x[1]! ? '' : String(value));
  const start = { x: Plot.identity, frameAnchor: 'top', textAnchor: 'start', dx: 3, fill: GREY } as const;
  return figure({ ...describeFigure(view, title, [axis]), keys }, () => ({
    x: { label: lineLabel(line), reverse: axis !== 'wer', tickFormat, ...CENTRED },
    y: scoreAxis(view),
    marks: [
      Plot.areaY(leader.points, {
        x: 'x',
        y1: 'low',
        y2: 'high',
        fill: leader.colour,
        fillOpacity: BAND_OPACITY,
      }),
      rules.marks,
      series.toReversed().map(({ points, colour, dash, width }) =>
        Plot.line(points, {
          x: 'x',
          y: 'value',
          stroke: colour,
          strokeDasharray: dash,
          strokeWidth: width,
        }),
      ),
      startsClean ? Plot.ruleX([x[0]], { stroke: GREY, strokeOpacity: 0.5 }) : null,
      startsClean ? Plot.text([x[0]], { ...start, ...HALO, text: () => 'no added noise' }) : null,
      Plot.dot(real, { x: 'wer', y: 'value', fill: leader.colour, stroke: PAPER, r: 5 }),
      Plot.text(real, { x: 'wer', y: 'value', text: 'name', dy: -13, fill: INK, ...HALO }),
      limit.marks,
    ],
  })).node;
}

/** Face levels, or a single level of another axis, as points with their intervals. */
function levelsFigure(view: View, axis: AxisName): HTMLElement {
  const names = view.data.levels[axis].map(({ level }) => String(level ?? 'clean'));
  const series = seriesOf(view, axis, [...names.keys()], names);
  const rules = rulesOf(view);
  const keys = series.map(({ result, colour }) => ({ label: result.model, colour, isDot: true }));
  const title = `${metricName(view)} against ${axis === 'face' ? 'face level' : axis.toUpperCase()}`;
  const caption = describeFigure(view, title, [axis]);
  const subtitle = `${caption.subtitle} Bars are 95% intervals, in the order of the legend.`;
  const label = { wer: 'word error rate (WER)', snr: ADDED_SNR, face: 'faces tracked' }[axis];

  return figure({ ...caption, subtitle, keys: [...keys, ...rules.keys] }, (width) => {
    const step = Math.min(10, (0.6 * width) / (names.length * series.length));
    const marks = series.map(({ result, points, colour }, place) => {
      const dx = step * (place - (series.length - 1) / 2);
      return [
        Plot.ruleX(points, { x: 'x', y1: 'low', y2: 'high', stroke: colour, strokeWidth: 1.5, dx }),
        Plot.dot(points, { x: 'x', y: 'value', fill: colour, dx, r: result === view.result ? 4.5 : 3 }),
      ];
    });
    const ticks = names.filter((_, place) => place % Math.ceil((55 * names.length) / (width - 70)) === 0);
    return {
      x: { label, domain: names, type: 'point', ticks },
      y: scoreAxis(view),
      marks: [rules.marks, marks],
    };
  }).node;
}

export function drawCurves(view: View): HTMLElement[] {
  const isRead = (axis: AxisName): boolean => view.rivals.some(({ axes }) => axes.includes(axis));
  const lines = linesOf(view.data.levels).filter(({ axis }) => isRead(axis));
  const others = usedAxes(view.data.levels).filter(
    (axis) => isRead(axis) && (axis === 'face' || !lines.some((line) => line.axis === axis)),
  );
  return [...lines.map((line) => lineFigure(view, line)), ...others.map((axis) => levelsFigure(view, axis))];
}
