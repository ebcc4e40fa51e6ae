import {
  isSameModel,
  modelTitle,
  ownNoiseSentences,
  percent,
  verdictSentences,
  type Analysis,
  type Run,
  type RunSummary,
} from '@noisegrid/metrics';
import { conditionsTable, otherLimitsTable, pathsTable } from './condition-tables.ts';
import { renderBlocks, type Block, type Page } from './document.ts';
import { explorerBlock } from './explorer-block.ts';
import { methodsOf } from './methods.ts';
import {
  binsTable,
  differencesTable,
  limitsTable,
  ownLimitsTable,
  recognisersTable,
  recoveryTable,
  robustnessTable,
} from './tables.ts';
import { classesTable, featuredModel, subgroupsTable } from './verdict-tables.ts';
import { weightBlocks } from './weights.ts';

const TOLERANCES = [0.05, 0.1, 0.2, 0.3, 0.4, 0.5];

const section = (heading: string, note: string, table: string[][]): Block[] =>
  table.length > 1 ? [{ heading }, { note }, { table }] : [];

/** A section that starts closed. */
function longSection(heading: string, note: string, table: string[][]): Block[] {
  if (table.length < 2) return [];
  return [{ html: `<details><summary>${heading}</summary>${renderBlocks([{ note }, { table }])}</details>` }];
}

/** The classes, real set-ups and subgroups of the model that the verdict names. */
function featuredSections(summary: RunSummary, analysis: Analysis): Block[] {
  const model = featuredModel(analysis);
  const title = `${modelTitle(model.model, summary.study)}, trained ${model.training}`;
  const conditions = analysis.conditions.filter((score) => isSameModel(score, model));
  return [
    ...section(
      'Real set-ups',
      `The scores of ${title}. The loss is from its cleanest cell, paired by group.`,
      conditionsTable(summary, { ...analysis, conditions }),
    ),
    ...section(
      'Each class',
      `The scores of ${title}. A limit moves one axis, with the others at their cleanest.`,
      classesTable(summary, model),
    ),
    ...section(
      'Subgroups',
      `The scores of ${title}, in the cleanest cell. Limits are against the shared floor.`,
      subgroupsTable(summary, analysis, model),
    ),
  ];
}

/** The report of a sweep. `analyse` gives the run's analysis under each tolerance that the page offers. */
export function sweepPage(
  run: Run,
  analyse: (settings: { tolerance: number; floor?: number }) => Analysis,
): Page {
  const { summary } = run;
  const { study, corpus, notices } = summary;
  const settings: { tolerance: number; floor?: number }[] = [...new Set([...TOLERANCES, study.tolerance])]
    .sort((a, b) => a - b)
    .map((tolerance) => ({ tolerance }));
  if (study.floor !== undefined) settings.push({ tolerance: study.tolerance, floor: study.floor });
  const chosen = settings.findLastIndex(({ tolerance }) => tolerance === study.tolerance);
  const analyses = settings.map(analyse);
  const own = analyses[chosen]!;

  /** One version for each floor, of which the page shows the chosen one. */
  const forEachFloor = (blocks: (analysis: Analysis) => Block[]): Block => ({
    html: analyses
      .map(
        (analysis, at) =>
          `<div data-floor="${at}"${at === chosen ? '' : ' hidden'}>${renderBlocks(blocks(analysis))}</div>`,
      )
      .join('\n'),
  });

  const blocks: Block[] = [
    forEachFloor((analysis) => {
      const list = [...verdictSentences(summary, analysis), ...ownNoiseSentences(summary)];
      return [
        { html: `<section class="verdict">${renderBlocks([{ heading: 'Verdict' }, { list }])}</section>` },
      ];
    }),
    ...(notices.length > 0 ? [{ subheading: 'Notices' }, { list: notices }] : []),
    { heading: 'Curves and maps' },
    explorerBlock(run, analyses, chosen),
    forEachFloor((analysis) => [
      ...featuredSections(summary, analysis),
      { heading: 'Every model' },
      ...longSection(
        'Limits',
        'Where each model first falls under the shared floor, with the other axes at their cleanest. A cell is safe if its whole interval is at or over the floor.',
        limitsTable(summary, analysis),
      ),
      ...longSection(
        'Conditions',
        'Each model in each whole set-up. The loss is from its own cleanest cell, paired by group.',
        conditionsTable(summary, analysis),
      ),
      ...longSection(
        'Limits along real paths',
        'As noise rises in a condition, its recogniser gets worse too. This is the limit that a deployment meets.',
        pathsTable(analysis),
      ),
      ...longSection(
        'Limits under two kinds of word errors',
        'Both are simulated, and neither is always nearer to a real recogniser.',
        otherLimitsTable(summary, analysis),
      ),
      ...longSection(
        'Each model against itself',
        `Where each model has lost ${percent(analysis.tolerance)} of its own margin over the baseline. A knee is given only where the curve clearly bends.`,
        ownLimitsTable(summary, analysis),
      ),
    ]),
    ...longSection(
      'What fusion wins back',
      'The share of what a modality alone loses at its noisiest level that each fusion wins back, with the other axes at their cleanest. Over 100%, the fusion with that noise beats the modality without it.',
      recoveryTable(own),
    ),
    ...longSection(
      'Robustness',
      'The area under each curve over the range of its axis (its mean height), and the mean of all the model’s cells.',
      robustnessTable(summary, own),
    ),
    ...longSection(
      'By bin',
      `Macro-F1 in the cleanest cell${study.within ? `, of models trained within each bin of ${study.within}` : ''}. Every cell is in results-by.csv.`,
      binsTable(summary),
    ),
    ...longSection(
      'Recognisers',
      'Each model on each recogniser’s own output, with the audio that it heard and the cleanest face level.',
      summary.conditions ? [] : recognisersTable(summary),
    ),
    ...weightBlocks(summary),
    ...longSection(
      'Paired differences',
      'Every two models, with uncorrected 95% intervals.',
      differencesTable(own),
    ),
    { heading: 'Methods' },
    forEachFloor((analysis) => [{ text: methodsOf(summary, analysis) }]),
  ];
  const subtitle = `${corpus.utterances.toLocaleString('en')} utterances, ${corpus.groups} groups, ${corpus.classes.length} classes. Every cell’s scores are in results.csv.`;
  return {
    title: 'How noisy is too noisy?',
    subtitle,
    synthetic: corpus.synthetic,
    origin: summary.origin,
    blocks,
  };
}
