import { CLEANEST, levelPhrase, linesOf, usedAxes, type AxisName, type Line } from '@noisegrid/metrics';
import * as Plot from '@observablehq/plot';
import { PLANES } from '../explorer-data.ts';
import { colourOf, dashOf, figure, type Key } from './figure.ts';
import { scoreAt, showsMacroF1, type Result, type View } from './view.ts';

const GREY = '#6b737b';

function pointsOf(view: View, result: Result, axis: AxisName, places: number[], x: (number | string)[]) {
  return places.map((place, at) => {
    const score = (plane: number): number =>
      scoreAt(view, result, plane, { ...CLEANEST, face: view.face, [axis]: place });
    return { x: x[at]!, y: score(view.plane), low: score(PLANES.low), high: score(PLANES.high) };
  });
}

/** What every curve figure has: the readers of an axis, their legend, the baseline and the floor. */
function frame(view: View, axis: AxisName, title: string) {
  const { data, rivals, plane, floor, metric } = view;
  const readers = rivals.flatMap((result, series) =>
    result.axes.includes(axis) ? [{ result, stroke: colourOf(series), dash: dashOf(series) }] : [],
  );
  const others = usedAxes(data.levels)
    .filter((other) => other !== axis)
    .map((other) => levelPhrase(data.levels, other, other === 'face' ? view.face : 0));
  const keys = readers.map(({ result, stroke, dash }): Key => ({
    label: result.model,
    colour: stroke,
    dash,
  }));
  const rules = [
    { y: data.baselines[plane]!, text: 'majority baseline' },
    ...(showsMacroF1(view) ? [{ y: floor, text: 'floor' }] : []),
  ];
  return {
    readers,
    caption: {
      title: `${metric} against ${title}`,
      subtitle: [`Trained ${view.result.training}`, ...others].join('; '),
      keys,
    },
    y: { label: metric, grid: true, nice: true, labelAnchor: 'center', labelArrow: 'none' } as const,
    rules: [
      Plot.ruleY(rules, { y: 'y', stroke: GREY, strokeDasharray: '4 3' }),
      Plot.text(rules, {
        y: 'y',
        text: 'text',
        frameAnchor: 'left',
        textAnchor: 'start',
        dx: 4,
        dy: -7,
        fill: GREY,
        stroke: '#fff',
      }),
    ],
  };
}

/** The corpus's own noise on an axis. */
function ownNoise({ data }: View, line: Line): { x: number; text: string }[] {
  if (line.axis === 'wer')
    return data.recognisers
      .filter(({ snr }) => snr === null)
      .map(({ name, wer }) => ({ x: wer, text: name }));
  return line.axis === 'snr' &&
    data.levels.snr[0]!.level === null &&
    line.measured &&
    Number.isFinite(line.x[0])
    ? [{ x: line.x[0]!, text: 'as recorded' }]
    : [];
}

function lineFigure(view: View, line: Line): HTMLElement {
  const { axis, name, measured, places } = line;
  const label =
    axis === 'face'
      ? `share of frames kept, ${name}`
      : `${measured ? 'measured' : axis === 'snr' ? 'added-noise' : 'given'} ${axis === 'wer' ? 'WER' : 'SNR (dB)'}`;
  const { readers, caption, y, rules } = frame(
    view,
    axis,
    axis === 'face' ? `frames kept, ${name}` : axis.toUpperCase(),
  );
  // With no noise at all there is no finite SNR, so that level stands apart at the left.
  const apart = Number.isFinite(line.x[0])
    ? undefined
    : line.x[1]! + Math.max(3, 0.1 * (line.x[1]! - line.x.at(-1)!));
  const x = line.x.with(0, apart ?? line.x[0]!);
  const own = [...ownNoise(view, line), ...(apart === undefined ? [] : [{ x: apart, text: 'clean' }])];
  const marks = readers.map(({ result, stroke, dash }) => {
    const [points, chosen] = [pointsOf(view, result, axis, places, x), result === view.result];
    const heard =
      axis === 'wer' && showsMacroF1(view) && view.face === 0
        ? view.data.recognisers.filter(({ snr }) => snr === null)
        : [];
    return [
      showsMacroF1(view)
        ? Plot.areaY(points, {
            x: 'x',
            y1: 'low',
            y2: 'high',
            fill: stroke,
            fillOpacity: chosen ? 0.2 : 0.06,
          })
        : null,
      Plot.line(points, { x: 'x', y: 'y', stroke, strokeDasharray: dash, strokeWidth: chosen ? 3 : 1.6 }),
      Plot.dot(heard, {
        x: 'wer',
        y: ({ scores }: (typeof heard)[number]) =>
          scores.find(({ model, training }) => model === result.model && training === result.training)?.score
            .value,
        fill: stroke,
        stroke: '#fff',
        r: 4.5,
      }),
    ];
  });
  return figure(caption, {
    x: {
      label,
      reverse: axis !== 'wer',
      labelArrow: 'none',
      labelAnchor: 'center',
      tickFormat: (value: number) => (value > (apart ? line.x[1]! : Infinity) ? '' : String(value)),
    },
    y,
    marks: [
      marks,
      rules,
      Plot.ruleX(own, { x: 'x', stroke: GREY }),
      Plot.text(own, {
        x: 'x',
        text: 'text',
        frameAnchor: 'top',
        textAnchor: axis === 'wer' ? 'end' : 'start',
        dx: axis === 'wer' ? -4 : 4,
        fill: GREY,
        stroke: '#fff',
      }),
    ],
  }).node;
}

/** Face levels, or a single level of another axis, as points with their intervals. */
function levelsFigure(view: View, axis: AxisName): HTMLElement {
  const { readers, caption, y, rules } = frame(
    view,
    axis,
    axis === 'face' ? 'face level' : axis.toUpperCase(),
  );
  const names = view.data.levels[axis].map(({ level }) => String(level ?? 'clean'));
  const step = Math.min(9, 300 / (names.length * readers.length));
  const marks = readers.map(({ result, stroke }, at) => {
    const [points, dx] = [
      pointsOf(view, result, axis, [...names.keys()], names),
      step * (at - (readers.length - 1) / 2),
    ];
    return [
      showsMacroF1(view) ? Plot.ruleX(points, { x: 'x', y1: 'low', y2: 'high', stroke, dx }) : null,
      Plot.dot(points, { x: 'x', y: 'y', fill: stroke, dx, r: result === view.result ? 4.5 : 3 }),
    ];
  });
  const keys = caption.keys.map(({ label, colour }) => ({ label, colour }));
  return figure(
    { ...caption, keys },
    {
      x: { label: axis === 'face' ? 'faces tracked' : axis, domain: names, type: 'point' },
      y,
      marks: [rules, marks],
    },
  ).node;
}

export function drawCurves(view: View): HTMLElement[] {
  const lines = linesOf(view.data.levels);
  const others = usedAxes(view.data.levels).filter(
    (axis) => axis === 'face' || !lines.some((line) => line.axis === axis),
  );
  return [...lines.map((line) => lineFigure(view, line)), ...others.map((axis) => levelsFigure(view, axis))];
}
