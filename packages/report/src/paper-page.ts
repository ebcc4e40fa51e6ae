import type { Audit, Experiment } from '@noisegrid/experiments';
import { formatScore } from '@noisegrid/metrics';
import { auditSections } from './audit-page.ts';
import type { Block, Chart, Page } from './document.ts';

/** The contents of paper.json. */
export interface PaperRecord {
  format: 1;
  study: unknown;
  inputs: Record<string, string>;
  versions: Record<string, string>;
  classes: string[];
  notices: string[];
  audit: Audit;
  experiments: Experiment[];
}

const HEADS = {
  'table-4': ['Modality', 'Features'],
  'figure-2': ['WER', 'Model'],
  'figure-3': ['SNR', 'Model'],
  'figure-4': ['Faces tracked', 'Model'],
  'table-5': ['Noise', 'Model'],
};

export const experimentTable = ({ name, rows }: Experiment, classes: string[]): (string | number)[][] => [
  [...HEADS[name], 'Utterances', 'Macro-F1', 'Accuracy', ...classes.map((label) => `F1, ${label}`)],
  ...rows.map(({ condition, model, utterances, macroF1, accuracy, f1 }) => [
    condition,
    model,
    utterances,
    formatScore(macroF1),
    accuracy.toFixed(3),
    ...f1.map((own) => own?.toFixed(3) ?? ''),
  ]),
];

function chartsOf({ name, title, rows }: Experiment, classes: string[]): Chart[] {
  if (name.startsWith('figure')) {
    const points = rows.flatMap(({ condition: x, macroF1: { value, low, high }, accuracy, f1 }) => [
      { x, y: value, low, high, series: 'macro-F1' },
      { x, y: accuracy, series: 'accuracy' },
      ...classes
        .slice(0, 6)
        .flatMap((label, at) => (f1[at] === null ? [] : [{ x, y: f1[at]!, series: `F1, ${label}` }])),
    ]);
    return [{ kind: 'lines', title, x: HEADS[name][0]!, y: 'score', points }];
  }
  return [...new Set(rows.map(({ condition }) => condition))].map((condition) => ({
    kind: 'bars',
    title: `${name === 'table-4' ? 'Single features' : 'Fusion'}: ${condition}`,
    x: '',
    y: 'macro-F1',
    points: rows
      .filter((row) => row.condition === condition)
      .map(({ model, macroF1: { value, low, high } }) => ({ x: model, y: value, low, high })),
  }));
}

/** The paper's Tables 1 to 3 describe the corpus. Their CSV files have these names. */
export function corpusTables(
  audit: Audit,
): { name: string; heading: string; table: (string | number)[][] }[] {
  const tables = {
    'By class': ['table-1', 'Table 1: classes'],
    'Audio noise': ['table-2', 'Table 2: utterances by SNR'],
    'Face tracking': ['table-3', 'Table 3: utterances by face tracking'],
  };
  return Object.entries(tables).flatMap(([section, [name, heading]]) =>
    auditSections(audit)
      .filter((own) => own.heading === section)
      .map(({ table }) => ({ name: name!, heading: heading!, table })),
  );
}

export const paperPage = ({ audit, experiments, classes, notices }: PaperRecord): Page => ({
  title: 'The experiments of Ma et al. on this corpus',
  subtitle:
    'The method of “How Noisy is Too Noisy?” (ICMI 2023), with 95% intervals over groups. The figures are this corpus’s, not the paper’s.',
  synthetic: audit.synthetic,
  origin: audit.origin,
  blocks: [
    ...(notices.length > 0 ? [{ heading: 'Notices' }, { list: notices }] : []),
    ...corpusTables(audit).flatMap(({ heading, table }) => [{ heading }, { table }]),
    ...experiments.flatMap((experiment): Block[] => {
      const bins = experiment.bins.map(({ value, utterances, groups, classSizes, tooSmall }) => [
        value,
        utterances,
        groups,
        ...Object.values(classSizes),
        tooSmall ? 'too small' : '',
      ]);
      return [
        { heading: experiment.title },
        ...experiment.notes.map((note) => ({ note })),
        ...(experiment.rows.length > 0
          ? [
              ...chartsOf(experiment, classes).map((chart) => ({ chart })),
              { table: experimentTable(experiment, classes) },
            ]
          : []),
        ...(bins.length > 0
          ? [{ table: [['Observed bin', 'Utterances', 'Groups', ...classes, ''], ...bins] }]
          : []),
      ];
    }),
  ],
});
