import { canonical } from './cells.ts';
import { groupBy, overlapOf, type Utterance } from './corpus.ts';
import { nameFinder } from './names.ts';
import { InputError, type Log } from './problems.ts';
import { expectedColumns, readRows } from './rows.ts';
import type { CorpusSettings } from './settings.ts';
import { readTable } from './table.ts';
import { bestOf, timeline } from './timeline.ts';
import { coversHalf } from './transcripts/transcript.ts';

/** Labels utterances from separate tables: by time where both sides have times, else by id. */
export async function applyLabelTables(
  files: string[],
  utterances: Utterance[],
  settings: CorpusSettings,
  log: Log,
): Promise<void> {
  const byId = new Map(utterances.map((each) => [each.id, each]));
  const timelines = new Map(
    [...groupBy(utterances, (each) => each.recording)].map(([name, own]) => [name, timeline(own)]),
  );
  const recordingOf = nameFinder(timelines.keys());
  const timed = utterances.some(({ span }) => span);
  const shared = new Map<Utterance, number>();
  // What the study takes from the name of an utterance's file says nothing about a table of labels.
  const columns = Object.fromEntries(
    Object.entries(settings.columns ?? {}).filter(
      ([, column]) => (typeof column === 'string' ? column : column.from) !== 'file',
    ),
  );

  for (const file of files) {
    const table = await readTable(file, expectedColumns(settings.columns), settings.encoding);
    for (const { row, roles, span } of await readRows(table, columns, log, (role) => role === 'label')) {
      if (roles.label === undefined || (!roles.id && !(timed && roles.start !== undefined))) {
        throw new InputError({
          file,
          cause: 'a table of labels needs "label", and either "id" or "start" and "end".',
          fix: 'Rename its columns, or name them in corpus.columns.',
        });
      }
      if (!roles.label) continue;
      const named = roles.recording ?? roles.group;
      const recording =
        named === undefined
          ? timelines.size === 1
            ? [...timelines.keys()][0]
            : recordingOf(file)
          : canonical(named);
      let matches: [Utterance, number][] = [];
      if (timed && span) {
        const near = (timelines.get(recording ?? '')?.(span) ?? []).filter(
          (each) =>
            coversHalf(each.span, span) &&
            (!roles.speaker || !each.speaker || each.speaker === canonical(roles.speaker)),
        );
        // A row with one utterance's own times is about that utterance, not about the talk that overlaps it.
        const gap = (each: (typeof near)[number]): number =>
          Math.abs(each.span.start - span.start) + Math.abs(each.span.end - span.end);
        const same = bestOf(
          near.filter((each) => gap(each) < 0.1),
          (each) => -gap(each),
        );
        matches = same ? [[same, Infinity]] : near.map((each) => [each, overlapOf(each.span, span)]);
      } else if (roles.id) {
        const match = byId.get(`${recording}-${roles.id}`) ?? byId.get(roles.id);
        if (match) matches = [[match, Infinity]];
      }
      if (matches.length === 0) {
        log.problems.push({
          file,
          row,
          cause: `the label "${roles.label}" matches no utterance.`,
          fix: 'Check its id, or its recording, speaker and times.',
        });
      }
      for (const [utterance, seconds] of matches) {
        const label = canonical(roles.label);
        if (seconds === shared.get(utterance) && label !== utterance.label) {
          log.problems.push({
            file,
            row,
            cause: `utterance "${utterance.id}" is labelled both "${utterance.label}" and "${label}".`,
            fix: 'Keep one label.',
          });
        } else if (seconds > (shared.get(utterance) ?? -1)) {
          shared.set(utterance, seconds);
          utterance.label = label;
        }
      }
    }
  }
}

/** Fills, merges and drops labels as the study says. Returns the utterances that stay. */
export function settleLabels(
  utterances: Utterance[],
  { merge = {}, drop = [], blank }: NonNullable<CorpusSettings['labels']> = {},
  log: Log,
): Utterance[] {
  const merged = new Map(Object.entries(merge).map(([from, to]) => [canonical(from), canonical(to)]));
  const dropped = new Set(drop.map(canonical));
  const filler = canonical(blank ?? '');
  if (filler === 'drop') dropped.add('');
  const kept = utterances.filter((utterance) => {
    const given = utterance.label || (filler === 'drop' ? '' : filler);
    utterance.label = merged.get(given) ?? given;
    return !dropped.has(given) && !dropped.has(utterance.label);
  });
  if (kept.length < utterances.length)
    log.notices.push(
      `corpus.labels leaves out ${utterances.length - kept.length} of ${utterances.length} rows.`,
    );
  return kept;
}
