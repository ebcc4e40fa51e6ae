import { flatten, groupBy, median, shortPath, type Problem } from '@noisegrid/corpus';
import type { Survey } from '../survey/survey.ts';

/** People seldom say this many words in a row alike by chance. */
const DISTINCT_WORDS = 6;

/** Talk that more groups share, or that one group says more often, is a stock phrase or a prompt. */
const MOST_GROUPS = 6;
const MOST_REPEATS = 2;

/** Two groups are copies if they share at least so many rows, and either this share of a group's or this many times what each shares with others. */
const LEAST_ROWS = 3;
const LARGE_SHARE = 0.5;
const UNUSUAL = 5;

/** What would be the same in a copy of a row: how it starts and ends, a short row with the rows after it, and its sound. */
function fingerprintsOf(
  { corpus: { utterances }, words, hashes }: Survey,
  row: number,
  following: number[],
): string[] {
  const said = words[row]!;
  const prints = new Set<string>();
  if (said.length >= DISTINCT_WORDS) {
    prints.add(said.slice(0, DISTINCT_WORDS).join(' '));
    prints.add(said.slice(-DISTINCT_WORDS).join(' '));
  } else {
    const run = [row, ...following].map((next) => words[next]!);
    if (flatten(run).length >= DISTINCT_WORDS) prints.add(run.join('\n'));
  }
  const { audio } = utterances[row]!;
  if (audio)
    prints.add(
      `${hashes.get(audio.file) || audio.file} ${audio.channel} ${audio.span?.start} ${audio.span?.end}`,
    );
  return [...prints];
}

/** For each group, the rows that it shares with each other group, each with its twin there. Also how many rows could be told. */
function sharedRows(survey: Survey, groups: Map<string, number[]>) {
  const groupOf = (row: number): string => survey.corpus.utterances[row]!.group;
  const uses: { print: string; row: number }[] = [];
  for (const rows of groups.values()) {
    rows.forEach((row, place) => {
      for (const print of fingerprintsOf(survey, row, rows.slice(place + 1, place + 3)))
        uses.push({ print, row });
    });
  }
  const shared = new Map(
    Array.from(groups.keys(), (group) => [group, new Map<string, Map<number, number>>()]),
  );
  const told = new Set<number>();
  for (const same of groupBy(uses, ({ print }) => print).values()) {
    for (const { row } of same) told.add(row);
    if (same.length === 1 || same.length > MOST_GROUPS * MOST_REPEATS) continue;
    const byGroup = [...groupBy(same, ({ row }) => groupOf(row))];
    if (byGroup.length > MOST_GROUPS || byGroup.some(([, rows]) => rows.length > MOST_REPEATS)) continue;
    for (const [group, [first]] of byGroup) {
      for (const [other, [twin]] of byGroup.filter(([name]) => name !== group)) {
        const twins = shared.get(group)!.get(other) ?? new Map<number, number>();
        shared.get(group)!.set(other, twins.set(first!.row, twin!.row));
      }
    }
  }
  return { shared, told: groupBy(told, groupOf) };
}

function copyProblem(
  { corpus: { utterances } }: Survey,
  [row, twin]: [number, number],
  extent: string,
): Problem {
  const original = utterances[twin]!;
  return {
    file: utterances[row]!.file,
    row: utterances[row]!.row,
    cause: `it repeats ${shortPath(original.file)}, row ${original.row}: ${extent}.`,
    fix: 'Keep one copy, or put both in one group. If different people read the same script, set folds: { scripted: true }.',
  };
}

/** Pairs of groups that share much of their talk. */
function copiedGroups(survey: Survey): Problem[] {
  const { utterances } = survey.corpus;
  const groups = groupBy(utterances.keys(), (row) => utterances[row]!.group);
  const { shared, told } = sharedRows(survey, groups);

  /** The rows that a group typically shares with another by chance. */
  function chanceOf(group: string, apartFrom: string): number {
    const counts = [...shared.get(group)!].flatMap(([other, twins]) =>
      other === apartFrom ? [] : twins.size,
    );
    const strangers = groups.size - 2 - counts.length;
    return strangers >= counts.length ? 0 : median([...counts, ...Array<number>(strangers).fill(0)]);
  }

  const problems: Problem[] = [];
  const earlier = new Set<string>();
  for (const [group, others] of shared) {
    const copied = [...others].find(([other, { size }]) => {
      if (!earlier.has(other)) return false;
      const smaller = Math.min(told.get(group)!.length, told.get(other)!.length);
      const larger = Math.max(told.get(group)!.length, told.get(other)!.length);
      const chance = Math.max(1, chanceOf(group, other), chanceOf(other, group), larger / 200);
      return size >= LEAST_ROWS && (size >= LARGE_SHARE * smaller || size >= UNUSUAL * chance);
    });
    earlier.add(group);
    if (!copied) continue;
    const [other, twins] = copied;
    const extent = `the groups "${group}" and "${other}" hold the same talk, in at least ${twins.size} rows`;
    problems.push(copyProblem(survey, [...twins][0]!, extent));
  }
  return problems;
}

/** Copies that are strewn over many groups count once they are this share of the long rows. */
const STREWN_SHARE = 0.02;

/** Long rows that recur whole in other groups. Talk from a small stock of phrases does too, but far more of it merely starts alike. */
function strewnCopies(survey: Survey): Problem[] {
  const { words, corpus } = survey;
  const long = [...words.keys()].filter((row) => words[row]!.length >= DISTINCT_WORDS + 2);
  const sentences = [...groupBy(long, (row) => words[row]!.join(' ')).values()];
  const openings = new Set(long.map((row) => words[row]!.slice(0, DISTINCT_WORDS - 2).join(' ')));
  const twins = sentences.flatMap(([first, ...others]): [number, number][] => {
    const copy = others.find((row) => corpus.utterances[row]!.group !== corpus.utterances[first!]!.group);
    return copy === undefined || others.length >= MOST_GROUPS ? [] : [[copy, first!]];
  });
  const isVaried = openings.size > 0.8 * sentences.length;
  if (!isVaried || twins.length < Math.max(UNUSUAL, STREWN_SHARE * long.length)) return [];
  return [
    copyProblem(
      survey,
      twins[0]!,
      `at least ${twins.length} long rows hold the same talk as a row of another group`,
    ),
  ];
}

/** The same talk in two groups: a model would be tested on what it was trained on. */
export function copySlips(survey: Survey): Problem[] {
  const groups = copiedGroups(survey);
  return groups.length > 0 ? groups : strewnCopies(survey);
}
