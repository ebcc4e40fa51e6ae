import { columnsOf } from './columns.ts';
import { extensionOf, readText } from './files.ts';
import { InputError, type Log, type Problem } from './problems.ts';
import { expectedColumns, readRows, type Row, type SourceTable } from './rows.ts';
import type { CorpusSettings, Role } from './settings.ts';
import { readTable, type Table } from './table.ts';
import { unnamedCodeTiers } from './transcripts/code-tiers.ts';
import { readElanExport } from './transcripts/elan-export.ts';
import { checkLabelTiers, labelTiersOf } from './transcripts/label-tiers.ts';
import { talkTiers } from './transcripts/talk-tiers.ts';
import { tierTable } from './transcripts/tier-table.ts';
import type { Tier, Transcript } from './transcripts/tier.ts';
import { isTranscript, readTiers } from './transcripts/transcript.ts';
import { parseWhisperTsv } from './transcripts/whisper.ts';

const MAX_UTTERANCES = 500_000;

type Source = Table | Transcript;

const hasTiers = (source: Source): source is Transcript => 'tiers' in source;

/** The one tier of Whisper's .tsv, whose times are in milliseconds. Undefined for any other file. */
export async function readSegments(file: string, encoding?: string): Promise<Tier[] | undefined> {
  const annotations =
    extensionOf(file) === 'tsv' ? parseWhisperTsv(await readText(file, encoding)) : undefined;
  return annotations && [{ name: '', annotations }];
}

async function readSources(file: string, { columns, encoding, labels }: CorpusSettings): Promise<Source[]> {
  if (isTranscript(file)) return [{ file, tiers: await readTiers(file, encoding) }];
  const segments = await readSegments(file, encoding);
  if (segments) return [{ file, tiers: segments }];
  const exported = await readElanExport(file, encoding);
  if (!exported) return [await readTable(file, expectedColumns(columns), encoding)];
  const { table, transcripts } = exported;
  // An export's columns are tiers, unless the study reads them as a table's.
  const names = [...columnsOf('text', columns), ...columnsOf('label', columns)];
  const readAsTable = !labels?.tier && names.some(({ name }) => table?.columns.includes(name));
  return table && (readAsTable || transcripts.length === 0) ? [table] : transcripts;
}

const sizeOf = (source: Source): number =>
  hasTiers(source)
    ? Math.max(0, ...source.tiers.map(({ annotations }) => annotations.length))
    : source.rows.length;

function checkSize(count: number, file: string): void {
  if (count <= MAX_UTTERANCES) return;
  throw new InputError({
    file,
    cause: `the corpus is over the limit of ${MAX_UTTERANCES.toLocaleString('en')} rows.`,
    fix: 'Use a sample of its groups.',
  });
}

/** Lays each transcript out as a table. Which tiers hold codes is judged over all of them. */
async function layOut(
  transcripts: Transcript[],
  settings: CorpusSettings,
  log: Log,
): Promise<Map<Source, SourceTable>> {
  const patterns = [settings.labels?.tier ?? []].flat();
  const named = new Set(transcripts.flatMap((transcript) => labelTiersOf(transcript, patterns)));
  const others = transcripts.flatMap(({ tiers }) => tiers).filter((tier) => !named.has(tier));
  const codeTiers = unnamedCodeTiers(others, [...named]);
  const tables = new Map<Source, SourceTable>();
  let strays = 0;
  for (const transcript of transcripts) {
    await log.attempt(() => {
      const labelTiers = labelTiersOf(transcript, patterns);
      const talk = talkTiers(transcript, { labelTiers, codeTiers, where: settings.where });
      const laidOut = tierTable(transcript, talk, labelTiers);
      tables.set(transcript, laidOut.table);
      strays += laidOut.strays;
    });
  }
  const unused = new Set(
    others.filter((tier) => !tier.parent && (tier.coded || codeTiers.has(tier.name))).map(({ name }) => name),
  );
  if (unused.size > 0)
    log.notices.push(
      `Tiers that hold codes, but that labels.tier does not name, count as neither talk nor labels (${unused.size} of them).`,
    );
  if (strays > 0)
    log.notices.push(`${strays} of the labels on tiers belong to no utterance, and are not used.`);
  return tables;
}

/** The rows of every table and transcript, and the transcripts that lack the study's label tiers. */
export async function readUtteranceRows(
  files: string[],
  settings: CorpusSettings,
  log: Log,
): Promise<{ rows: Row[]; tierProblems: Problem[] }> {
  const { columns, labels } = settings;
  const sources: Source[] = [];
  let leastCount = 0;
  for (const file of files) {
    for (const source of (await log.attempt(() => readSources(file, settings))) ?? []) {
      sources.push(source);
      leastCount += sizeOf(source);
    }
    checkSize(leastCount, file);
  }

  const transcripts = sources.filter(hasTiers);
  const { slips, gaps } = checkLabelTiers(transcripts, [labels?.tier ?? []].flat());
  if (slips.length > 0) throw new InputError([...log.problems, ...slips]);
  const tables = await layOut(transcripts, settings, log);

  const rows: Row[] = [];
  for (const source of sources) {
    const table = hasTiers(source) ? tables.get(source) : source;
    if (!table) continue;
    checkSize(rows.length + table.rows.length, table.file);
    // With a table of labels, the study's column names may be those of that table.
    const required = (role: Role): boolean => !labels?.table || (!hasTiers(source) && role !== 'label');
    const earlier = rows.at(-1)?.file === table.file ? rows.at(-1)!.ordinal : 0;
    for (const row of (await log.attempt(() => readRows(table, columns, log, required))) ?? []) {
      row.ordinal += earlier;
      rows.push(row);
    }
  }
  return { rows, tierProblems: gaps };
}
