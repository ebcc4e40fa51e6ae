import {
  capital,
  formatLevel,
  formatLimit,
  formatScore,
  linesOf,
  percent,
  scoreName,
  type Analysis,
  type Line,
  type ModelAnalysis,
  type RunSummary,
} from '@noisegrid/metrics';

type Table = string[][];

export const lineTitle = ({ name, axis }: Line): string => (axis === 'face' ? name : name.toUpperCase());

/** A column for each line of the grid, empty for the models that do not read its axis. */
function byLine(
  { levels }: RunSummary,
  suffix: string,
  format: (line: Line, own: ModelAnalysis['lines'][number], model: ModelAnalysis) => string,
) {
  const lines = linesOf(levels);
  return {
    header: lines.map((line) => `${lineTitle(line)} ${suffix}`),
    cells: (model: ModelAnalysis): string[] =>
      lines.map((line) => {
        const own = model.lines.find((each) => each.line === line.name);
        return own ? format(line, own, model) : '';
      }),
  };
}

const GUESSING = 'too weak to judge';

/** Each model's cleanest score, mean over its grid and limits against the shared floor. */
export function limitsTable(summary: RunSummary, { models }: Analysis): Table {
  const limits = byLine(summary, 'limit, alone', (line, { limit }, { beatsGuessing }) =>
    beatsGuessing ? formatLimit(line, limit) : GUESSING,
  );
  return [
    [
      'Model',
      'Training',
      `${capital(scoreName(summary.study))}, cleanest cell`,
      'Grid mean',
      ...limits.header,
      'Safe cells',
    ],
    ...models.map((model) => [
      model.model,
      model.training,
      formatScore(model.cleanest),
      model.gridMean.value.toFixed(3),
      ...limits.cells(model),
      percent(model.safeShare),
    ]),
  ];
}

/** Each model against its own cleanest score, and where its curves bend. */
export function ownLimitsTable(summary: RunSummary, { models }: Analysis): Table {
  const limits = byLine(summary, 'own limit', (line, { ownLimit }, { beatsGuessing }) =>
    beatsGuessing ? formatLimit(line, ownLimit) : GUESSING,
  );
  const knees = byLine(summary, 'knee', (line, { knee }) =>
    knee ? `${knee.kind} at ${formatLevel(line, knee.at)}` : 'none found',
  );
  return [
    ['Model', 'Training', ...limits.header, ...knees.header],
    ...models.map((model) => [model.model, model.training, ...limits.cells(model), ...knees.cells(model)]),
  ];
}

export function robustnessTable(summary: RunSummary, { models }: Analysis): Table {
  const areas = byLine(summary, 'area', (_, { area }) => (area ? formatScore(area) : ''));
  return [
    ['Model', 'Training', ...areas.header, 'Mean over its grid'],
    ...models.map((model) => [
      model.model,
      model.training,
      ...areas.cells(model),
      formatScore(model.gridMean),
    ]),
  ];
}

/** How much of each modality's loss each fusion wins back. Only a header if nothing can be said. */
export function recoveryTable({ models }: Analysis): Table {
  const names = { wer: 'Text', snr: 'Audio', face: 'Faces' };
  const fusions = models.filter(({ recovery }) => recovery.length > 0);
  const axes = (['wer', 'snr', 'face'] as const).filter((axis) =>
    fusions.some(({ recovery }) => recovery.some((each) => each.axis === axis)),
  );
  const cell = ({ recovery }: ModelAnalysis, axis: string): string => {
    const share = recovery.find((each) => each.axis === axis)?.share;
    return share ? `${percent(share.value)} (${percent(share.low)} to ${percent(share.high)})` : '';
  };
  return [
    ['Fusion', 'Training', ...axes.map((axis) => names[axis])],
    ...fusions.map((model) => [model.model, model.training, ...axes.map((axis) => cell(model, axis))]),
  ];
}

export const differencesTable = ({ differences }: Analysis): Table => [
  ['Training', 'Difference', 'Cleanest cell', 'Mean over the grid'],
  ...differences.map(({ training, a, b, cleanest, gridMean }) => [
    training,
    `${a} − ${b}`,
    formatScore(cleanest),
    formatScore(gridMean),
  ]),
];

export function recognisersTable({ recognisers }: RunSummary): Table {
  const names = [
    ...new Set(
      recognisers.flatMap(({ scores }) => scores.map(({ model, training }) => `${model}\t${training}`)),
    ),
  ];
  const cell = (name: string, { scores }: (typeof recognisers)[number]): string =>
    scores
      .filter(({ model, training }) => `${model}\t${training}` === name)
      .map(({ score }) => formatScore(score))
      .join();
  return [
    [
      'Model',
      'Training',
      ...recognisers.map(
        ({ name, snr, wer }) => `${name}${snr === null ? '' : ` at ${snr} dB`}, WER ${wer.toFixed(2)}`,
      ),
    ],
    ...names.map((name) => [...name.split('\t'), ...recognisers.map((recogniser) => cell(name, recogniser))]),
  ];
}

/** Each bin's size and class mix, and each model's macro-F1 on it in the cleanest cell. */
export function binsTable({ bins, models }: Pick<RunSummary, 'bins' | 'models'>): Table {
  const classes = Object.keys(bins[0]?.classSizes ?? {});
  return [
    [
      'Split',
      'Bin',
      'Utterances',
      'Groups',
      ...classes,
      ...models.map(({ model, training }) => `${model}, ${training}`),
    ],
    ...bins.map(({ column, value, utterances, groups, classSizes, tooSmall, scores }) => [
      ...[column, value, utterances, groups, ...Object.values(classSizes)].map(String),
      ...models.map((_, at) => (tooSmall || !scores[at] ? 'too small' : formatScore(scores[at].score))),
    ]),
  ];
}
