import type { Audit, Experiment } from '@noisegrid/experiments';
import { formatScore } from '@noisegrid/metrics';
import { auditSections } from './audit-page.ts';
import type { Block, Chart, Page } from './document.ts';
import { conditionsOf, labelOf, paperFindings } from './paper-findings.ts';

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

const INTERVALS = 'Thin lines are 95% intervals.';

/** The overall scores against the noise, and then each class's. */
function figureCharts({ name, title, rows, bins }: Experiment, classes: string[]): Chart[] {
  const overall = rows.flatMap(({ condition: x, macroF1: { value, low, high }, accuracy }) => [
    { x, y: value, low, high, series: 'macro-F1' },
    { x, y: accuracy, series: 'accuracy' },
  ]);
  const byClass = rows.flatMap(({ condition: x, f1 }) =>
    f1.flatMap((y, label) => (y === null ? [] : { x, y, series: classes[label] })),
  );
  const isObserved = bins.some(({ value }) => value === rows[0]!.condition);
  const snr = isObserved ? 'posterior SNR, as recorded' : 'SNR (dB), speech over added noise';
  const x = name === 'figure-3' ? snr : HEADS[name][0]!;
  return [
    { kind: 'lines', title, subtitle: INTERVALS, x, y: 'score', points: overall },
    { kind: 'lines', title: `${title}, by class`, x, y: 'F1', points: byClass, series: classes },
  ];
}

function tableCharts({ name, rows }: Experiment): Chart[] {
  const series = [name === 'table-4' ? 'the paper’s network' : 'the paper’s models', 'linear baseline'];
  return conditionsOf(rows).map(({ condition, members }) => ({
    kind: 'bars',
    title: `${name === 'table-4' ? 'Single features' : 'Fusion'}: ${condition}`,
    subtitle: INTERVALS,
    x: '',
    y: 'macro-F1',
    series,
    points: members.map(({ model, isBaseline, macroF1: { value, low, high } }) => ({
      x: model,
      y: value,
      low,
      high,
      series: series[Number(isBaseline)],
    })),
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

function experimentBlocks(experiment: Experiment, classes: string[]): Block[] {
  const { name, title, notes, skipped, rows, bins } = experiment;
  const blocks: Block[] = [
    { heading: title },
    ...notes.map((note) => ({ note })),
    ...skipped.map((reason) => ({ note: `Skipped: ${reason}` })),
  ];
  if (rows.length > 0) {
    const charts = name.startsWith('figure') ? figureCharts(experiment, classes) : tableCharts(experiment);
    blocks.push(...charts.map((chart) => ({ chart })), { table: experimentTable(experiment, classes) });
  }
  if (bins.length > 0) {
    const counts = bins.map(({ value, utterances, groups, classSizes, tooSmall }) => [
      value,
      utterances,
      groups,
      ...classes.map((label) => classSizes[label] ?? 0),
      tooSmall ? 'too small' : 'enough',
    ]);
    const header = ['Observed bin', 'Utterances', 'Groups', ...classes, 'Size'];
    blocks.push({ subheading: `The bins of ${labelOf(experiment)}` }, { table: [header, ...counts] });
  }
  return blocks;
}

export function paperPage({ audit, experiments, classes, notices }: PaperRecord): Page {
  const findings = experiments.flatMap(paperFindings);
  const skipped = experiments.flatMap((experiment) =>
    experiment.skipped.map((reason) => `${labelOf(experiment)}: ${reason}`),
  );
  const found = findings.length > 0 ? findings : ['No experiment could be run on this corpus.'];
  return {
    title: 'The experiments of Ma et al. on this corpus',
    subtitle:
      'The method of “How Noisy is Too Noisy?” (ICMI 2023), with 95% intervals over groups. The figures are this corpus’s, not the paper’s.',
    synthetic: audit.synthetic,
    origin: audit.origin,
    blocks: [
      { heading: 'What it found' },
      { list: found },
      {
        note: 'Scores are macro-F1. “Clearly” means that the two 95% intervals do not overlap, which is a strict test. Each section says whether its noise was observed or added.',
      },
      { heading: 'What was left out' },
      skipped.length > 0 ? { list: skipped } : { text: 'Nothing: every experiment was run.' },
      ...(notices.length > 0 ? [{ heading: 'Notices' }, { list: notices }] : []),
      ...corpusTables(audit).flatMap(({ heading, table }) => [{ heading }, { table }]),
      ...experiments.flatMap((experiment) => experimentBlocks(experiment, classes)),
    ],
  };
}
