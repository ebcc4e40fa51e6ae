import { basename, dirname } from 'node:path';
import { canonical } from '../cells.ts';
import { columnsOf } from '../columns.ts';
import { groupBy, type Span, type Utterance } from '../corpus.ts';
import { stemOf } from '../files.ts';
import { nameFinder, nameWithout } from '../names.ts';
import { InputError, type Log } from '../problems.ts';
import { expectedColumns, readRows, type Row } from '../rows.ts';
import { ROLES, type CorpusSettings } from '../settings.ts';
import { readTable } from '../table.ts';
import { timeline } from '../timeline.ts';
import { readElanExport } from '../transcripts/elan-export.ts';
import { codeByTime, type CodedUtterance } from '../coding.ts';

/** A cell of a table of labels. */
interface Label {
  row: Row;
  text: string;
  span?: Span;
  recording: string;
  coder: string;
  source: string;
}

async function readLabelRows(
  file: string,
  timed: boolean,
  settings: CorpusSettings,
  log: Log,
): Promise<Row[]> {
  // What the study takes from the name of an utterance's file says nothing about a table of labels.
  const roles = ROLES.filter((role) => columnsOf(role, settings.columns)[0]!.name !== 'file');
  const columns = Object.fromEntries(roles.map((role) => [role, settings.columns?.[role]]));
  const exported = await readElanExport(file, settings.encoding);
  const table =
    exported?.table ?? (await readTable(file, expectedColumns(settings.columns), settings.encoding));
  const rows = await readRows(table, columns, log, (role) => role === 'label');
  const isUsable = (row: Row): boolean =>
    row.roles.label !== undefined && (Boolean(row.roles.id) || (timed && row.roles.start !== undefined));
  if (rows.every(isUsable)) return rows;
  throw new InputError({
    file,
    cause: 'a table of labels needs "label", and either "id" or "start" and "end".',
    fix: 'Rename its columns, or name them in corpus.columns.',
  });
}

/** A row's labels. The coder is named in a column, or else by the table's path without its recording and speakers. */
function labelsOf(row: Row, recording: string, tableName: string): Label[] {
  const named = row.cells.coder ?? row.cells.rater ?? row.cells.annotator;
  const table = named ?? `${basename(dirname(row.file))}/${stemOf(row.file)}`;
  return row.codings.flatMap(({ coder, source, cells }) =>
    cells.map((text) => ({
      row,
      text,
      span: row.span,
      recording,
      coder: `${canonical(named ?? tableName)}: ${coder}`,
      source: row.codings.length > 1 ? source : table,
    })),
  );
}

/** Returns a matcher of one coder's labels to utterances: by time where both sides have times, else by id. */
function labelMatcher(
  utterances: Utterance[],
): (labels: Label[]) => { cells: Map<Utterance, string[]>; strays: Label[] } {
  const byId = new Map(utterances.map((utterance) => [utterance.id, utterance]));
  const byRecording = groupBy(utterances, ({ recording }) => recording);
  const timelines = new Map(Array.from(byRecording, ([name, members]) => [name, timeline(members)]));
  const timed = utterances.some(({ span }) => span);
  const goesByTime = (label: Label): label is Label & { span: Span } => timed && Boolean(label.span);

  return (labels) => {
    const matched = codeByTime(labels.filter(goesByTime), ({ recording, span, row }) => {
      const named = canonical(row.roles.speaker ?? '');
      const near = timelines.get(recording)?.(span) ?? [];
      return near.filter(({ speaker }) => !named || !speaker || speaker === named);
    });
    const cells = new Map<Utterance, string[]>(matched.cells);
    const strays: Label[] = matched.strays;
    for (const label of labels.filter((each) => !goesByTime(each))) {
      const { id = '' } = label.row.roles;
      const utterance = byId.get(`${label.recording}-${id}`) ?? byId.get(id);
      if (utterance) cells.set(utterance, [...(cells.get(utterance) ?? []), label.text]);
      else strays.push(label);
    }
    return { cells, strays };
  };
}

/** Adds the codes of separate tables to the utterances. */
export async function addLabelTables(
  files: string[],
  coded: CodedUtterance[],
  settings: CorpusSettings,
  log: Log,
): Promise<void> {
  const utterances = coded.map(({ utterance }) => utterance);
  const byRecording = groupBy(coded, ({ utterance }) => utterance.recording);
  const recordingOf = nameFinder(byRecording.keys());
  const timed = utterances.some(({ span }) => span);

  const labels: Label[][] = [];
  for (const file of files) {
    const fileRecording = (byRecording.size === 1 ? utterances[0]!.recording : recordingOf(file)) ?? '';
    const speakers = new Set(
      byRecording.get(fileRecording)?.flatMap(({ utterance }) => utterance.speaker ?? []),
    );
    const tableName = nameWithout(`${basename(dirname(file))} ${stemOf(file)}`, [
      fileRecording,
      ...speakers,
    ]).join(' ');
    for (const row of await readLabelRows(file, timed, settings, log)) {
      const recording = canonical(row.roles.recording ?? row.roles.group ?? fileRecording);
      labels.push(labelsOf(row, recording, tableName));
    }
  }

  const match = labelMatcher(utterances);
  for (const [coder, work] of groupBy(labels.flat(), (label) => label.coder)) {
    const { cells, strays } = match(work);
    const { source } = work[0]!;
    for (const recording of new Set(Array.from(cells.keys(), (utterance) => utterance.recording))) {
      for (const { utterance, codings } of byRecording.get(recording)!)
        codings.push({ coder, source, cells: cells.get(utterance) ?? [] });
    }
    for (const { row, text } of strays) {
      log.problems.push({
        file: row.file,
        row: row.row,
        cause: `the label "${text}" matches no utterance.`,
        fix: 'Check its id, or its recording, speaker and times.',
      });
    }
  }
}
