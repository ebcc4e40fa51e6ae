import { compareText, groupBy, quoteSome, shortPath, type Problem, type Utterance } from '@noisegrid/corpus';
import { shareInts } from '@noisegrid/features';
import { makeFolds, NEIGHBOURS, type Fold } from '@noisegrid/models';
import { Random } from '@noisegrid/noise';
import { keyOf } from '../run/store.ts';
import { tableSlips } from './slips/slips.ts';
import type { Split } from './splits.ts';
import type { Survey } from './survey.ts';

const MAX_CLASSES = 50;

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
  /** The sets of utterances within which models are trained and tested: usually just one, of all. */
  pools: number[][];
  /** The unit that an utterance is counted under. */
  units: Int32Array;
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
  new Random('blocks')
    .shuffle([...order])
    .forEach((utterance, at) => (utterances[utterance]!.group = `block ${1 + (at % BLOCKS)}`));
  log.notices.push(
    `There are no groups, so intervals are over ${BLOCKS} random blocks of utterances and say nothing about other people.`,
  );
}

/** What stops a model from being trained and tested on a corpus. */
export function designProblems(survey: Survey): Problem[] {
  const { study, corpus } = survey;
  // Rows in doubt have no label, so the other checks would only mislead.
  if (corpus.labelProblems.length > 0) return corpus.labelProblems;
  const { utterances } = corpus;
  const problems: Problem[] = [];
  const { file } = corpus.utterances[0]!;
  const blank = utterances.filter(({ label }) => !label);
  const classes = new Set(utterances.map(({ label }) => label).filter(Boolean));
  const groups = new Set(utterances.map(({ group }) => group));
  if (classes.size === 0)
    problems.push({
      file,
      cause: 'no row has a label.',
      fix: 'Add a "label" column, or set columns.label, labels.tier or labels.table.',
    });
  else if (blank.length > 0) {
    const fix =
      'Set corpus.labels.blank to the class that a blank means (such as "other"), or to "drop" if it means not coded.';
    problems.push({
      file: blank[0]!.file,
      row: blank[0]!.row,
      cause: `the label is blank here and on ${blank.length - 1} more of ${utterances.length} rows.`,
      fix,
    });
  } else if (classes.size === 1)
    problems.push({
      file,
      cause: `every row has the label ${quoteSome(classes)}.`,
      fix: 'A model needs two or more classes.',
    });
  if (classes.size > MAX_CLASSES) {
    problems.push({
      file,
      cause: `there are ${classes.size} classes (${quoteSome(classes, 3)}); the limit is ${MAX_CLASSES}.`,
      fix: 'Check columns.label, or use labels.merge.',
    });
  } else problems.push(...tableSlips(survey, 'sweep'));
  if (study.folds.grouped && groups.size < 3) {
    const cause = groups.has('')
      ? 'it names no groups, and folds must keep the people of a group together.'
      : `it has ${groups.size} of the 3 groups needed to train, validate and test.`;
    problems.push({
      file,
      cause,
      fix: 'Name the column with --group or corpus.columns.group (the speaker will do), or accept optimistic scores with folds: { grouped: false }.',
    });
  } else if (utterances.length < 3)
    problems.push({ file, cause: 'it has under 3 utterances.', fix: 'Add more.' });
  return problems;
}

export function designOf({ corpus, order }: Survey, pools: number[][], splits: Split[] = []): Design {
  const pooled = new Set(pools.flat());
  const members = order.filter((at) => pooled.has(at));
  const { utterances } = corpus;
  const namesOf = (key: 'label' | 'group'): string[] =>
    [...new Set(members.map((at) => utterances[at]![key]))].sort(compareText);
  const numbered = (key: 'label' | 'group', names: string[]): Int32Array => {
    const numbers = new Map(names.map((name, at) => [name, at]));
    return shareInts(utterances.map((utterance) => numbers.get(utterance[key]) ?? -1));
  };
  const [classes, groupNames] = [namesOf('label'), namesOf('group')];
  const groups = numbered('group', groupNames);
  const units = shareInts(groups);
  const byUnit = groupBy(members, (at) =>
    JSON.stringify([groups[at], ...splits.map(({ values }) => values[at]!.value)]),
  );
  const unitList = [...byUnit.values()].map((own, unit) => {
    for (const at of own) units[at] = unit;
    return { group: groups[own[0]!]!, values: splits.map(({ values }) => values[own[0]!]!.value) };
  });
  return { members, pools, classes, labels: numbered('label', classes), groupNames, groups, units, unitList };
}

/** One seed's folds, each with a key for who is in it and how they are labelled. */
export function foldsOf(
  { study, corpus }: Survey,
  { pools, labels, groups, classes }: Design,
  seed: number,
): (Fold & { key: string })[] {
  const { grouped, count } = study.folds;
  return pools.flatMap((members) => {
    const units = members.map((at, place) => (grouped ? groups[at]! : place));
    const most = new Set(units).size;
    // Two folds of three groups would leave one of them with a single group to train and validate on.
    return makeFolds(
      units,
      members.map((at) => labels[at]!),
      most === 3 ? 3 : Math.min(count, most),
      [seed],
    ).map((fold) => {
      const [fit, validation, test] = [fold.fit, fold.validation, fold.test].map((places) =>
        places.map((place) => members[place]!),
      ) as [number[], number[], number[]];
      return {
        fit,
        validation,
        test,
        key: keyOf(
          classes,
          [fit, validation, test].map((part) => part.map((at) => [corpus.utterances[at]!.id, labels[at]])),
        ),
      };
    });
  });
}

/** A notice if some speakers occur in more than one group. Reports hold it, so it gives a row in place of a name. */
export function sharedSpeakerNotices(utterances: Utterance[]): string[] {
  const crossings = [...groupBy(utterances, ({ speaker }) => speaker)].flatMap(([speaker, rows]) =>
    speaker ? (rows.find(({ group }) => group !== rows[0]!.group) ?? []) : [],
  );
  if (crossings.length === 0) return [];
  const { file, row } = crossings[0]!;
  return [
    `${crossings.length} speaker names occur in several groups, the first on row ${row} of ${shortPath(file)}. If they are the same people, scores are optimistic for new speakers.`,
  ];
}

/** What the user should know about how the corpus divides. */
export function designNotices({ study, corpus }: Survey, design: Design, folds: Fold[]): string[] {
  const notices: string[] = [];
  if (folds.length < study.folds.count)
    notices.push(`There are only ${folds.length} groups, so there are ${folds.length} folds.`);
  if (study.folds.grouped)
    notices.push(...sharedSpeakerNotices(design.members.map((at) => corpus.utterances[at]!)));
  for (const [label, name] of design.classes.entries()) {
    const fewest = Math.min(
      ...folds.map(({ fit }) => fit.filter((at) => design.labels[at] === label).length),
    );
    if (fewest > NEIGHBOURS) continue;
    let effect = 'it is hardly learned there';
    if (study.fit.recipe === 'paper')
      effect =
        fewest > 1
          ? `SMOTE uses only ${fewest - 1} of its ${NEIGHBOURS} neighbours`
          : 'SMOTE leaves it as it is';
    if (fewest === 0) effect = 'it cannot be learned there';
    notices.push(`The class "${name}" has ${fewest} training rows in some fold, so ${effect}.`);
  }
  return notices;
}
