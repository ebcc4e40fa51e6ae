import { groupBy, nearest, type Problem, type Utterance } from '@noisegrid/corpus';
import { PLACEHOLDER, problemOn } from './places.ts';

/** Each class counts as much as any other in macro-F1, so one with fewer rows than this would decide the score by luck. */
const LEAST_ROWS = 5;

const MERGE_OR_DROP =
  'Correct it, or use corpus.labels.merge to give it a class, or corpus.labels.drop to leave the rows out.';

/** "Other." and "other", or "off-task" and "off task", are typed differently and mean the same. */
const plainLabel = (label: string): string =>
  label
    .normalize('NFKC')
    .replace(/(?<=\p{L})\s*[.,;:]+$/u, '')
    .replaceAll(/(?<=\p{L})[\s_-]+(?=\p{L})/gu, '');

function rarity(rows: Utterance[], grouped: boolean): string | undefined {
  if (rows.length < LEAST_ROWS)
    return `is on ${rows.length} of the ${LEAST_ROWS} rows that a class needs to be scored`;
  const isAlone = grouped && rows.every(({ group }) => group === rows[0]!.group);
  return isAlone ? 'is in only one group, so it is never learned where it is tested' : undefined;
}

/**
 * Labels that would make a class of their own by mistake, and pull macro-F1 down as much as any real class.
 * With `scored`, also the classes that are too rare to score.
 */
export function labelSlips(
  utterances: Utterance[],
  { scored, grouped }: { scored: boolean; grouped: boolean },
): Problem[] {
  const labelled = utterances.filter(({ label }) => label);
  const classes = [...groupBy(labelled, ({ label }) => label)].sort(([, a], [, b]) => b.length - a.length);
  const spellings = groupBy(
    classes.map(([label]) => label),
    plainLabel,
  );
  const real = classes.filter(([label]) => !PLACEHOLDER.test(label));
  const common = real.filter(([, rows]) => rows.length >= LEAST_ROWS).map(([label]) => label);

  return classes.flatMap(([label, rows]) => {
    const usual = spellings.get(plainLabel(label))![0]!;
    if (usual !== label)
      return problemOn(
        rows,
        `the label "${label}" differs from "${usual}" only in how it is typed`,
        'Correct it, or use corpus.labels.merge to join the two or to give it a name of its own.',
      );
    // Beside just one other class, "-" is a way to say no. Beside "+", it is a sign.
    if (PLACEHOLDER.test(label) && real.length >= 2 && !spellings.has('+'))
      return problemOn(rows, `the label "${label}" looks like a placeholder, not a class`, MERGE_OR_DROP);
    const rare = scored && rarity(rows, grouped);
    if (!rare) return [];
    const near = nearest(
      label,
      common.filter((other) => other !== label),
    );
    return problemOn(
      rows,
      `the label "${label}" ${rare}`,
      near ? `The nearest class is "${near}". ${MERGE_OR_DROP}` : MERGE_OR_DROP,
    );
  });
}
