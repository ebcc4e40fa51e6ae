import { groupBy, quoteSome, shortPath, type Problem, type Utterance } from '@noisegrid/corpus';
import { tableSlips, type Survey } from '@noisegrid/inputs';
import { NEIGHBOURS, type Fold } from '@noisegrid/models';
import type { Study } from '@noisegrid/study';
import { classSizesOf, type Design } from './design.ts';

const MAX_CLASSES = 50;

function labelProblems(survey: Survey): Problem[] {
  const { utterances } = survey.corpus;
  const { file } = utterances[0]!;
  const classes = new Set(utterances.map(({ label }) => label).filter(Boolean));
  const blank = utterances.filter(({ label }) => !label);
  const problems: Problem[] = [];
  if (classes.size === 0)
    problems.push({
      file,
      cause: 'no row has a label.',
      fix: 'Add a "label" column, or set columns.label, labels.tier or labels.table.',
    });
  else if (blank[0])
    problems.push({
      file: blank[0].file,
      row: blank[0].row,
      cause: `the label is blank here and on ${blank.length - 1} more of ${utterances.length} rows.`,
      fix: 'Set corpus.labels.blank to the class that a blank means (such as "other"), or to "drop" if it means not coded.',
    });
  else if (classes.size === 1)
    problems.push({
      file,
      cause: `every row has the label ${quoteSome(classes)}.`,
      fix: 'A model needs two or more classes.',
    });

  if (classes.size <= MAX_CLASSES) return [...problems, ...tableSlips(survey, 'sweep')];
  const cause = `there are ${classes.size} classes (${quoteSome(classes, 3)}); the limit is ${MAX_CLASSES}.`;
  return [...problems, { file, cause, fix: 'Check columns.label, or use labels.merge.' }];
}

function groupProblems({ study, corpus: { utterances } }: Survey): Problem[] {
  const { file } = utterances[0]!;
  const groups = new Set(utterances.map(({ group }) => group));
  if (study.folds.grouped && groups.size < 3) {
    const cause = groups.has('')
      ? 'it names no groups, and folds must keep the people of a group together.'
      : `it has ${groups.size} of the 3 groups needed to train, validate and test.`;
    const fix =
      'Name the column with --group or corpus.columns.group (the speaker will do), or accept optimistic scores with folds: { grouped: false }.';
    return [{ file, cause, fix }];
  }
  return utterances.length < 3 ? [{ file, cause: 'it has under 3 utterances.', fix: 'Add more.' }] : [];
}

/** What stops a model from being trained and tested on a corpus. */
export function designProblems(survey: Survey): Problem[] {
  // Rows in doubt have no label, so the other checks would only mislead.
  if (survey.corpus.labelProblems.length > 0) return survey.corpus.labelProblems;
  return [...labelProblems(survey), ...groupProblems(survey)];
}

/** A notice if some speakers occur in more than one group. Reports hold it, so it gives a row in place of a name. */
export function sharedSpeakerNotices(utterances: Utterance[]): string[] {
  const named = utterances.filter(({ speaker }) => speaker);
  const crossings = [...groupBy(named, ({ speaker }) => speaker).values()].flatMap(
    (rows) => rows.find(({ group }) => group !== rows[0]!.group) ?? [],
  );
  if (crossings.length === 0) return [];
  const { file, row } = crossings[0]!;
  return [
    `${crossings.length} speaker names occur in several groups, the first on row ${row} of ${shortPath(file)}. If they are the same people, scores are optimistic for new speakers.`,
  ];
}

function effectOfFewRows(rows: number, { fit }: Study): string {
  if (rows === 0) return 'it cannot be learned there';
  if (fit.recipe !== 'paper') return 'it is hardly learned there';
  return rows > 1
    ? `SMOTE uses only ${rows - 1} of its ${NEIGHBOURS} neighbours`
    : 'SMOTE leaves it as it is';
}

/** What the user should know about how the corpus divides. */
export function designNotices({ study, corpus }: Survey, design: Design, folds: Fold[]): string[] {
  const notices: string[] = [];
  if (folds.length < study.folds.count)
    notices.push(`There are only ${folds.length} groups, so there are ${folds.length} folds.`);
  if (study.folds.grouped)
    notices.push(...sharedSpeakerNotices(design.members.map((member) => corpus.utterances[member]!)));
  const foldSizes = folds.map(({ fit }) => classSizesOf(design, fit));
  for (const [label, name] of design.classes.entries()) {
    const fewest = Math.min(...foldSizes.map((sizes) => sizes[label]!));
    if (fewest > NEIGHBOURS) continue;
    const effect = effectOfFewRows(fewest, study);
    notices.push(`The class "${name}" has ${fewest} training rows in some fold, so ${effect}.`);
  }
  return notices;
}
