import type { Audit, NoiseSummary } from '@noisegrid/experiments';
import { percent } from '@noisegrid/metrics';
import type { Block, Chart, Page } from './document.ts';

type Table = (string | number)[][];

const decibels = (value: number | null): string => (value === null ? '' : value.toFixed(1));

function summaryTable(title: string, rows: NoiseSummary[], { overall }: Audit, withClasses: boolean): Table {
  const columns: [string, (row: NoiseSummary) => string | number][] = [
    [title, ({ name }) => name],
    ['Utterances', ({ utterances }) => utterances],
  ];
  for (const name of withClasses ? Object.keys(overall.classSizes) : [])
    columns.push([name, (row) => row.classSizes[name]!]);
  for (const [at, { recogniser }] of overall.wordErrors.entries())
    columns.push([
      `WER, ${recogniser}`,
      ({ wordErrors }) => (wordErrors[at]!.words > 0 ? wordErrors[at]!.wer.toFixed(3) : ''),
    ]);
  if (overall.snr !== null)
    columns.push(
      ['SNR', ({ snr }) => decibels(snr)],
      ['Posterior SNR', ({ posteriorSnr }) => decibels(posteriorSnr)],
    );
  if ('both' in overall.faces)
    columns.push(['Both faces', ({ faces, utterances }) => percent(faces.both! / utterances)]);
  for (const modality of Object.keys(overall.missing) as (keyof NoiseSummary['missing'])[])
    columns.push([`No ${modality}`, ({ missing }) => percent(missing[modality]!)]);
  return [columns.map(([name]) => name), ...rows.map((row) => columns.map(([, cell]) => cell(row)))];
}

/** The audit's tables that have rows, each with a chart where one helps. */
export function auditSections(audit: Audit): { heading: string; table: Table; charts: Chart[] }[] {
  const { overall, groups, classes, snrClasses } = audit;
  const share = (count: number): string => percent(count / overall.utterances);
  const byGroup = (title: string, y: string, value: (row: NoiseSummary) => number | null): Chart[] =>
    groups.length > 1
      ? [
          {
            kind: 'columns',
            title,
            x: 'group',
            y,
            points: groups.flatMap((row) => (value(row) === null ? [] : [{ x: row.name, y: value(row)! }])),
          },
        ]
      : [];
  const stacked = (title: string, part: 'faces' | 'classSizes'): Chart[] =>
    groups.length > 1
      ? [
          {
            kind: 'columns',
            title,
            x: 'group',
            y: 'utterances',
            points: groups.flatMap((row) =>
              Object.entries(row[part]).map(([series, y]) => ({ x: row.name, y, series })),
            ),
          },
        ]
      : [];
  const sections = [
    {
      heading: 'Word errors',
      table: [
        [
          'Recogniser',
          'WER',
          'Without overlapping talk',
          'Words',
          'Substitutions',
          'Deletions',
          'Insertions',
        ],
        ...overall.wordErrors.map((each) => [
          each.recogniser,
          each.wer.toFixed(4),
          each.werWithoutOverlap?.toFixed(4) ?? '',
          each.words,
          each.substitutions,
          each.deletions,
          each.insertions,
        ]),
      ],
      charts: overall.wordErrors.flatMap(({ recogniser }, at) =>
        byGroup(`WER of ${recogniser}, by group`, 'WER', ({ wordErrors }) =>
          wordErrors[at]!.words > 0 ? wordErrors[at]!.wer : null,
        ),
      ),
    },
    {
      heading: 'Audio noise',
      table: [
        ['Class', 'Utterances by SNR', 'By posterior SNR'],
        ...snrClasses.map(({ name, snr, posteriorSnr }) => [
          name,
          `${snr} (${share(snr)})`,
          `${posteriorSnr} (${share(posteriorSnr)})`,
        ]),
      ],
      charts: [
        {
          kind: 'bars',
          title: 'Utterances by SNR',
          x: '',
          y: 'utterances',
          points: snrClasses.map(({ name, snr }) => ({ x: name, y: snr })),
        } satisfies Chart,
        ...byGroup('Median SNR by group', 'SNR (dB)', ({ snr }) => snr),
      ],
    },
    {
      heading: 'Face tracking',
      table: [
        ['Tracked', 'Utterances', 'Share'],
        ...Object.entries(overall.faces).map(([name, count]) => [name, count, share(count)]),
      ],
      charts: stacked('Faces tracked, by group', 'faces'),
    },
    {
      heading: 'By class',
      table: summaryTable('Class', [...classes, overall], audit, false),
      charts: classes.length > 0 ? stacked('Classes by group', 'classSizes') : [],
    },
    { heading: 'By group', table: summaryTable('Group', groups, audit, true), charts: [] },
  ];
  return sections.filter(({ table }) => table.length > 1);
}

export const describeAudit = ({ overall, groups, synthetic }: Audit): string =>
  `${overall.utterances.toLocaleString('en')} ${synthetic ? 'synthetic ' : ''}utterances in ${groups.length} groups; ${overall.overlapped} overlap other talk. Every file was read.`;

export const auditPage = (audit: Audit): Page => ({
  title: 'The noise that the corpus already has',
  subtitle: `${describeAudit(audit)} SNR is speech over noise and posterior SNR is noisy speech over noise, both in dB; summaries are medians.`,
  synthetic: audit.synthetic,
  blocks: [
    ...(audit.notices.length > 0 ? [{ heading: 'Notices' }, { list: audit.notices }] : []),
    ...auditSections(audit).flatMap(({ heading, table, charts }): Block[] => [
      { heading },
      { table },
      ...charts.map((chart) => ({ chart })),
    ]),
  ],
});
