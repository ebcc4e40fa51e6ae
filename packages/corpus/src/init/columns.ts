import { parseNumber } from '../cells.ts';
import { groupBy } from '../corpus.ts';
import { nameParts } from '../names.ts';
import { quoteSome } from '../problems.ts';
import { isNamedForCodes } from '../transcripts/code-tiers.ts';
import { isAside } from '../transcripts/talk-tiers.ts';
import type { Guess } from './draft.ts';
import type { FoundTable, Inventory } from './inventory.ts';
import { guessLabelColumns, guessLabelTiers, possibleLabelTiers, tierPatterns } from './labels.ts';
import { valuesOf } from './roles.ts';
import { isLabelTable, isTiered, type Talk } from './talk.ts';

const SPEAKER_WORD =
  /^(speakers?|spk|spkr|participants?|students?|child|kid|learners?|talkers?|actors?|subjects?|person|pupil|name|who)$/;

/** A column with more values than this is unlikely to hold labels. */
const MOST_CLASSES = 12;

/** A speaker's name with the number of the turn after it, as in "pink.12". */
const NUMBERED_TURN = '^(.*)[._ -]\\d+$';

function nameColumns(guess: Guess, tables: FoundTable[]): void {
  const { label: _, ...roles } = tables[0]!.roles;
  const renamed: Record<string, string | string[]> = Object.fromEntries(
    Object.entries(roles).filter(([role, column]) => role !== column),
  );
  const labels = guessLabelColumns(tables);
  if (labels.length > 1) renamed.label = labels;
  else if (labels[0] && labels[0] !== 'label') renamed.label = labels[0];
  if (Object.keys(renamed).length > 0) guess.addColumns(renamed, 'columns with other names than ours');
}

function stripTurnNumbers(guess: Guess, tables: FoundTable[]): void {
  const from = tables[0]!.roles.speaker;
  const cells = valuesOf(tables, from);
  const names = new Set(cells.map((cell) => new RegExp(NUMBERED_TURN).exec(cell)?.[1]));
  const numbered =
    !names.has(undefined) &&
    names.size > 1 &&
    new Set(cells).size > Math.max(0.9 * cells.length, 5 * names.size);
  if (from && numbered)
    guess.addColumns(
      { speaker: { from, match: NUMBERED_TURN } },
      "the speakers' names end in a turn's number",
    );
}

function noteUnusedColumns(guess: Guess, tables: FoundTable[]): void {
  const { columns, roles } = tables[0]!;
  const used = new Set([...Object.values(roles), ...guessLabelColumns(tables)]);
  const unused = columns.filter(
    (column) => column && !used.has(column) && !/ - (hh:mm:ss\.ms|ss\.msec|msec)$/.test(column),
  );
  if (unused.length === 0) return;
  const looksLikeLabels = (column: string): boolean => {
    const values = valuesOf(tables, column);
    const isMeasure = values.some((value) => parseNumber(value) % 1 > 0 || /^\d+:\d\d/.test(value));
    const kinds = new Set(values).size;
    const recurs = kinds > 0 && kinds <= Math.min(MOST_CLASSES, values.length / 2);
    return isNamedForCodes(column) || (recurs && !isMeasure);
  };
  const speakers = unused.filter((column) => nameParts(column).some((part) => SPEAKER_WORD.test(part)));
  const labels = unused.filter((column) => !speakers.includes(column) && looksLikeLabels(column));
  const sentences = [`Columns not used: ${quoteSome(unused, 12)}.`];
  if (labels.length > 0)
    sentences.push(`Of these, ${quoteSome(labels)} could be columns.label, or serve "by" and "where".`);
  if (speakers.length > 0) sentences.push(`${quoteSome(speakers)} could be columns.speaker.`);
  guess.notes.push(sentences.join(' '));
}

const isOfWords = (name: string): boolean => nameParts(name).some((part) => /^words?$/.test(part));

function chooseTiers(guess: Guess, transcripts: Talk[]): void {
  const tiers = transcripts.flatMap((transcript) => transcript.tiers);
  const labels = guessLabelTiers(tiers);
  if (labels.length > 0)
    guess.set('labels', { tier: tierPatterns(labels, tiers) }, 'these tiers look like labels');
  const passedOver = possibleLabelTiers(tiers).filter((name) => !labels.includes(name));
  if (passedOver.length > 0)
    guess.notes.push(`Tiers not used: ${quoteSome(passedOver)}. They could be labels.tier.`);

  const namesByFile = transcripts.map((transcript) =>
    transcript.tiers
      .filter(({ name, parent, annotations }) => !parent && annotations.length > 0 && !labels.includes(name))
      .map(({ name }) => name),
  );
  const isNotTalk = (name: string): boolean => isAside(name) || passedOver.includes(name);
  // A tier of words repeats the talk only beside a tier of whole utterances.
  const wordsRepeat = namesByFile.every((names) =>
    names.some((name) => !isNotTalk(name) && !isOfWords(name)),
  );
  const all = [...new Set(namesByFile.flat())];
  const leftOut = all.filter((name) => isNotTalk(name) || (wordsRepeat && isOfWords(name)));
  if (leftOut.length > 0 && leftOut.length < all.length)
    guess.set('where', { tier: { not: leftOut } }, 'these tiers seem to be about the talk, or to repeat it');
}

/** The most rows of labels that share a layout. */
function labelTablesOf(found: Inventory, chosen: Talk[]): FoundTable[] {
  const used = new Set(chosen.map(({ file }) => file));
  const tables = found.tables.filter((table) => isLabelTable(table) && !used.has(table.file));
  const layouts = [...groupBy(tables, ({ columns }) => columns.toSorted().join()).values()];
  const rowsIn = (layout: FoundTable[]): number => layout.reduce((sum, { rows }) => sum + rows.length, 0);
  return layouts.sort((a, b) => rowsIn(b) - rowsIn(a))[0] ?? [];
}

/** Says what the chosen files' columns or tiers hold, and where the labels are. */
export function guessColumns(guess: Guess, found: Inventory, chosen: Talk[]): void {
  const tables = chosen.flatMap(({ table }) => table ?? []);
  chooseTiers(guess, chosen.filter(isTiered));
  const labelled = guess.settings.labels || (tables.length > 0 && guessLabelColumns(tables).length > 0);
  const labelTables = labelled ? [] : labelTablesOf(found, chosen);
  if (labelTables.length > 0) {
    guess.set(
      'labels',
      { table: labelTables.map(({ file }) => file) },
      'labels are matched to utterances by time, or else by id',
    );
    nameColumns(guess, labelTables);
  }
  if (tables.length === 0) return;
  nameColumns(guess, tables);
  stripTurnNumbers(guess, tables);
  noteUnusedColumns(guess, tables);
}
