import type { Audit, NoiseSummary } from '@noisegrid/experiments';
import { percent } from '@noisegrid/metrics';
import type { Block, Chart, Page } from './document.ts';

type Table = (string | number)[][];
type Column<Row> = [name: string, cell: (row: Row) => string | number];

export interface AuditSection {
  heading: string;
  table: Table;
  charts: Chart[];
}

/** A chart by recording shows this many of the worst. */
const CHARTED = 40;

const tableOf = <Row>(columns: Column<Row>[], rows: Row[]): Table => [
  columns.map(([name]) => name),
  ...rows.map((row) => columns.map(([, cell]) => cell(row))),
];

const werOf = ({ wordErrors }: NoiseSummary, recogniser: number): number | null =>
  wordErrors[recogniser]!.words > 0 ? wordErrors[recogniser]!.wer : null;

/** The columns that say something about this corpus. */
function noiseColumns(title: string, overall: NoiseSummary, classes: string[] = []): Column<NoiseSummary>[] {
  const columns: Column<NoiseSummary>[] = [
    [title, ({ name }) => name],
    ['Utterances', ({ utterances }) => utterances],
  ];
  for (const name of classes) columns.push([name, (row) => row.classSizes[name]!]);
  for (const [place, { recogniser }] of overall.wordErrors.entries())
    columns.push([`WER, ${recogniser}`, (row) => werOf(row, place)?.toFixed(3) ?? '']);
  if (overall.snr !== null) {
    columns.push(['SNR', ({ snr }) => snr?.toFixed(1) ?? 'unknown']);
    columns.push(['Posterior SNR', ({ posteriorSnr }) => posteriorSnr?.toFixed(1) ?? 'unknown']);
  }
  if ('both' in overall.faces)
    columns.push(['Both faces', ({ faces, utterances }) => percent(faces.both! / utterances)]);
  for (const modality of Object.keys(overall.missing) as (keyof NoiseSummary['missing'])[])
    columns.push([`No ${modality}`, ({ missing }) => percent(missing[modality]!)]);
  return columns;
}

/** Bars for the worst recordings. One with no value keeps its row, and says why. */
function recordingChart(
  { recordings }: Audit,
  title: string,
  y: string,
  value: (row: NoiseSummary) => number | null,
): Chart[] {
  if (recordings.length < 2) return [];
  const points = recordings.slice(0, CHARTED).map((row) => {
    const gap = row.dead ? 'dead' : 'unknown';
    return { x: row.name, y: value(row) ?? 0, note: value(row) === null ? gap : undefined };
  });
  const which = recordings.length > CHARTED ? `in the ${CHARTED} worst recordings` : 'by recording';
  return [{ kind: 'bars', title: `${title} ${which}`, x: '', y, points }];
}

function groupChart({ groups }: Audit, title: string, part: 'faces' | 'classSizes'): Chart[] {
  const points = groups.flatMap((row) =>
    Object.entries(row[part]).map(([series, y]) => ({ x: row.name, y, series })),
  );
  return groups.length > 1 && points.length > 0
    ? [{ kind: 'columns', title, x: 'group', y: 'utterances', points }]
    : [];
}

function recordingSection(audit: Audit): AuditSection {
  const { overall, recordings } = audit;
  const columns: Column<Audit['recordings'][number]>[] = noiseColumns('Recording', overall);
  if (recordings.some(({ remark }) => remark)) columns.push(['To check', ({ remark }) => remark]);
  const charts = overall.wordErrors.flatMap(({ recogniser }, place) =>
    recordingChart(audit, `WER of ${recogniser}`, 'WER', (row) => werOf(row, place)),
  );
  if (overall.snr !== null)
    charts.unshift(...recordingChart(audit, 'Median SNR', 'SNR (dB)', ({ snr }) => snr));
  return { heading: 'By recording, worst first', table: tableOf(columns, recordings), charts };
}

function wordSection({ overall: { wordErrors, overlapped } }: Audit): AuditSection {
  const columns: Column<NoiseSummary['wordErrors'][number]>[] = [
    ['Recogniser', ({ recogniser }) => recogniser],
    ['WER', ({ wer }) => wer.toFixed(4)],
    ['Without fillers', ({ werWithoutFillers }) => werWithoutFillers?.toFixed(4) ?? ''],
    ['Words', ({ words }) => words],
    ['Substitutions', ({ substitutions }) => substitutions],
    ['Deletions', ({ deletions }) => deletions],
    ['Insertions', ({ insertions }) => insertions],
  ];
  if (overlapped !== null)
    columns.splice(3, 0, [
      'Without overlapping talk',
      ({ werWithoutOverlap }) => werWithoutOverlap?.toFixed(4) ?? '',
    ]);
  return { heading: 'Word errors', table: tableOf(columns, wordErrors), charts: [] };
}

/** The audit's tables that have rows, each with a chart where one helps. */
export function auditSections(audit: Audit): AuditSection[] {
  const { overall, groups, classes, snrClasses } = audit;
  const share = (count: number): string => percent(count / overall.utterances);
  const sections: AuditSection[] = [
    recordingSection(audit),
    wordSection(audit),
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
        },
      ],
    },
    {
      heading: 'Face tracking',
      table: [
        ['Tracked', 'Utterances', 'Share'],
        ...Object.entries(overall.faces).map(([name, count]) => [name, count, share(count)]),
      ],
      charts: groupChart(audit, 'Faces tracked, by group', 'faces'),
    },
    {
      heading: 'By class',
      table: tableOf(noiseColumns('Class', overall), [...classes, overall]),
      charts: groupChart(audit, 'Classes by group', 'classSizes'),
    },
    {
      heading: 'By group',
      table: tableOf(noiseColumns('Group', overall, Object.keys(overall.classSizes)), groups),
      charts: [],
    },
  ];
  return sections.filter(({ table }) => table.length > 1);
}

export function describeAudit({ overall, groups, synthetic }: Audit): string {
  const size = `${overall.utterances.toLocaleString('en')} ${synthetic ? 'synthetic ' : ''}utterances`;
  const grouping = groups.length > 0 ? ` in ${groups.length} group${groups.length > 1 ? 's' : ''}` : '';
  const overlap = overall.overlapped === null ? '' : `; ${overall.overlapped} overlap other talk`;
  return `${size}${grouping}${overlap}. Every file was read.`;
}

export function auditPage(audit: Audit): Page {
  const blocks: Block[] = audit.findings.map((text) => ({ text }));
  if (audit.notices.length > 0) blocks.push({ heading: 'Notices' }, { list: audit.notices });
  for (const { heading, table, charts } of auditSections(audit))
    blocks.push({ heading }, { table }, ...charts.map((chart) => ({ chart })));
  if (audit.snrClasses.length > 0)
    blocks.push({
      note: 'SNR is speech over noise and posterior SNR is noisy speech over noise, both in dB; summaries are medians.',
    });
  return {
    title: 'The noise that the corpus already has',
    subtitle: describeAudit(audit),
    synthetic: audit.synthetic,
    origin: audit.origin,
    blocks,
  };
}
