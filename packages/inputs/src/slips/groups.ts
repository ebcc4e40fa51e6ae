import { groupBy, nameParts, type Problem, type Utterance } from '@noisegrid/corpus';
import { PLACEHOLDER, problemOn } from './places.ts';

/** "Pair 1" and "pair_01", or "José" and "Jose", are one name. */
const plainName = (name: string): string =>
  nameParts(name.normalize('NFKD').replaceAll(/[\u0300-\u036f]/g, '')).join(' ');

const isPlaceholder = (group: string): boolean =>
  /^(none|unknown)$/.test(group) || (PLACEHOLDER.test(group) && !/^\d+$/.test(group));

/** Groups that would put the same people on both sides of a fold. */
export function groupSlips(utterances: Utterance[]): Problem[] {
  const grouped = utterances.filter(({ group }) => group);
  const groups = [...groupBy(grouped, ({ group }) => group)].sort(([, a], [, b]) => b.length - a.length);
  const spellings = groupBy(
    groups.map(([group]) => group),
    plainName,
  );
  return groups.flatMap(([group, rows]) => {
    if (isPlaceholder(group))
      return problemOn(
        rows,
        `the group "${group}" looks like a placeholder, so these rows may belong to any group`,
        'Give each row its real group, leave the rows out with corpus.where, or rename the group if it is one.',
      );
    const usual = spellings.get(plainName(group))![0]!;
    if (usual === group) return [];
    return problemOn(
      rows,
      `the group "${group}" differs from "${usual}" only in how it is typed`,
      'Write it one way. If they are different people, give them names that differ more.',
    );
  });
}
