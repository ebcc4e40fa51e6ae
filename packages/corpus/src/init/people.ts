import { groupBy, type Utterance } from '../corpus.ts';
import { stemOf } from '../files.ts';
import { ROSTER_NAMES } from '../speakers.ts';
import type { Guess } from './draft.ts';
import type { FoundTable, Inventory } from './inventory.ts';
import { valuesOf } from './roles.ts';

/** With a file for each speaker, the group is the part of the files' names that its speakers share. */
export function guessGroups(guess: Guess, utterances: Utterance[]): boolean {
  if (utterances.some(({ group }) => group)) return false;
  const stems = [...new Set(utterances.map(({ file }) => stemOf(file)))];
  const match = ['^(.*)[-_ .][^-_ .]+$', '^(.*\\d)\\D+$'].find((pattern) => {
    const groups = groupBy(stems, (stem) => new RegExp(pattern).exec(stem)?.[1]);
    return (
      !groups.has(undefined) && groups.size > 1 && [...groups.values()].every(({ length }) => length > 1)
    );
  });
  if (!match) return false;
  guess.addColumns(
    { group: { from: 'file', match } },
    "each file seems to be one speaker's, so the group is the part of its name that others share",
  );
  return true;
}

/** A roster is a table of no talk and no times that names most of the speakers. */
export function guessRoster(guess: Guess, found: Inventory, utterances: Utterance[]): void {
  const speakers = [...new Set(utterances.flatMap(({ speaker }) => speaker ?? []))];
  const talkFiles = new Set(utterances.map(({ file }) => file));
  function isRoster(table: FoundTable): boolean {
    if (talkFiles.has(table.file) || table.roles.text || table.roles.start || table.columns.length < 2)
      return false;
    const names = valuesOf(
      [table],
      ROSTER_NAMES.find((heading) => table.columns.includes(heading)),
    );
    const listed = new Set(names);
    return (
      names.length < utterances.length &&
      speakers.filter((speaker) => listed.has(speaker)).length > speakers.length / 2
    );
  }
  const roster = found.tables.find(isRoster);
  if (roster)
    guess.set('speakers', roster.file, 'this table lists the speakers; its columns serve "by" and "where"');
}
