import { compareText, groupBy } from '@noisegrid/corpus';
import { shareInts } from '@noisegrid/features';
import { speakersOf, type KeyedFold, type Survey } from '@noisegrid/inputs';
import { makeFolds, type Fold } from '@noisegrid/models';
import { Random } from '@noisegrid/noise';
import { keyOf } from '@noisegrid/tasks';
import type { Split } from './splits.ts';

/** With no groups, utterances are dealt into this many blocks, which stand in for groups in the intervals. */
const BLOCKS = 20;

/** Who is scored, and how they are counted. Arrays follow `corpus.utterances`. */
export interface Design {
  /** The utterances in use, in order of id. */
  members: number[];
  classes: string[];
  labels: Int32Array;
  groupNames: string[];
  groups: Int32Array;
  /** Each speaker's utterances within a recording, and a key for them and their groups. */
  speakers: number[][];
  speakersKey: string;
  /** The sets of utterances within which models are trained and tested: usually just one, of all. */
  pools: number[][];
  /** The unit that an utterance is counted under, and a key for that. */
  units: Int32Array;
  unitsKey: string;
  /** Each unit's group, and its value in each of the columns that split the scores. */
  unitList: { group: number; values: string[] }[];
}

/** Gives an ungrouped corpus its blocks, once the study has chosen ungrouped folds. */
export function dealBlocks({ study, corpus: { utterances, log }, order }: Survey): void {
  if (study.folds.grouped) return;
  log.notices.push(
    'Folds are not grouped: the same people are in training and test, so scores are optimistic for new groups.',
  );
  if (new Set(utterances.map(({ group }) => group)).size > 1) return;
  for (const [place, utterance] of new Random('blocks').shuffle([...order]).entries())
    utterances[utterance]!.group = `block ${1 + (place % BLOCKS)}`;
  log.notices.push(
    `There are no groups, so intervals are over ${BLOCKS} random blocks of utterances and say nothing about other people.`,
  );
}

/** The members' distinct values in order, and each utterance's number among them: −1 for any other. */
function numbered(values: string[], members: number[]): { names: string[]; numbers: Int32Array } {
  const names = [...new Set(members.map((member) => values[member]!))].sort(compareText);
  const numberOf = new Map(names.map((name, number) => [name, number]));
  return { names, numbers: shareInts(values.map((value) => numberOf.get(value) ?? -1)) };
}

export function designOf(survey: Survey, pools = [survey.order], splits: Split[] = []): Design {
  const { corpus, order } = survey;
  const pooled = new Set(pools.flat());
  const members = order.filter((utterance) => pooled.has(utterance));
  const column = (name: 'label' | 'group'): string[] => corpus.utterances.map((utterance) => utterance[name]);
  const { names: classes, numbers: labels } = numbered(column('label'), members);
  const { names: groupNames, numbers: groups } = numbered(column('group'), members);

  const unitOf = (utterance: number): Design['unitList'][number] => ({
    group: groups[utterance]!,
    values: splits.map(({ values }) => values[utterance]!.value),
  });
  const units = shareInts(groups);
  const unitList: Design['unitList'] = [];
  for (const utterances of groupBy(members, (member) => JSON.stringify(unitOf(member))).values()) {
    for (const utterance of utterances) units[utterance] = unitList.length;
    unitList.push(unitOf(utterances[0]!));
  }
  const unitsKey = keyOf(members.map((member) => units[member]));
  const speakers = speakersOf(survey, pools);
  const speakersKey = keyOf(
    speakers.map((rows) => rows.map((row) => [corpus.utterances[row]!.id, groups[row]])),
  );
  return {
    members,
    pools,
    classes,
    labels,
    groupNames,
    groups,
    speakers,
    speakersKey,
    units,
    unitsKey,
    unitList,
  };
}

/** How many of some utterances each class has. */
export function classSizesOf({ classes, labels }: Design, utterances: number[]): number[] {
  const sizes = classes.map(() => 0);
  for (const utterance of utterances) sizes[labels[utterance]!]!++;
  return sizes;
}

export function keyed<T extends Fold>({ corpus }: Survey, design: Design, fold: T): T & { key: string } {
  const labelled = (utterance: number): unknown => [
    corpus.utterances[utterance]!.id,
    design.labels[utterance],
  ];
  const parts = [fold.fit, fold.validation, fold.test].map((part) => part.map(labelled));
  return { ...fold, key: keyOf(design.classes, JSON.stringify(parts)) };
}

/** What no fold may split: each utterance's group or, if folds are not grouped, the utterance itself. */
export const unsplitUnits = ({ study }: Survey, { groups }: Design, members: number[]): number[] =>
  members.map((utterance, place) => (study.folds.grouped ? groups[utterance]! : place));

/** A fold of places in a list of members, as a fold of utterances. */
export function foldOfMembers(members: number[], { fit, validation, test }: Fold): Fold {
  const utterancesAt = (places: number[]): number[] => places.map((place) => members[place]!);
  return { fit: utterancesAt(fit), validation: utterancesAt(validation), test: utterancesAt(test) };
}

/** One seed's folds. */
export function foldsOf(survey: Survey, design: Design, seed: number): KeyedFold[] {
  return design.pools.flatMap((members) => {
    const units = unsplitUnits(survey, design, members);
    const labels = members.map((utterance) => design.labels[utterance]!);
    const unitCount = new Set(units).size;
    // Two folds of three groups would leave one of them with a single group to train and validate on.
    const count = unitCount === 3 ? 3 : Math.min(survey.study.folds.count, unitCount);
    const folds = makeFolds(units, labels, count, [seed]);
    return folds.map((fold) => keyed(survey, design, foldOfMembers(members, fold)));
  });
}

/** The folds that a sweep of the whole corpus has under the study's first seed. */
export const testFolds = (survey: Survey): Fold[] => foldsOf(survey, designOf(survey), survey.study.seed);
