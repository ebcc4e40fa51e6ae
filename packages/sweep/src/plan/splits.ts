import { canonical, compareText, groupBy, InputError, quoteSome } from '@noisegrid/corpus';
import type { Bin } from '@noisegrid/metrics';
import { FACE_CONDITIONS } from '@noisegrid/noise';
import { observe, snrClass } from './observe.ts';
import type { Survey } from './survey.ts';

/** A way to split the scores: by a column such as dialect, or by the noise that utterances already have. */
export interface Split {
  name: string;
  /** For each utterance. `rank` puts observed noise in order, cleanest first. */
  values: { value: string; rank: number }[];
}

const MAX_VALUES = 100;

/** A bin needs this many utterances, groups, and utterances of every class to be scored on its own. */
const LEAST = { utterances: 50, groups: 3, ofEachClass: 5 };

function valuesOf(survey: Survey, name: string): (Split['values'][number] | undefined)[] {
  const { study, corpus } = survey;
  return corpus.utterances.map((utterance, at) => {
    const cell =
      name === 'group' || name === 'speaker' || name === 'recording'
        ? utterance[name]
        : Object.hasOwn(utterance.cells, name)
          ? utterance.cells[name]
          : undefined;
    if (cell !== undefined) return { value: canonical(cell), rank: 0 };
    if (name === 'snr' || name === 'posterior_snr') {
      const { name: value, from } = snrClass(
        observe(survey, at)[name === 'snr' ? 'snr' : 'posteriorSnr'],
        study.bin,
      );
      return { value, rank: value === 'unknown' ? Infinity : -from };
    }
    const face = name === 'face_condition' ? (observe(survey, at).face ?? 'neither') : undefined;
    return face && { value: face, rank: face === 'one' ? 1 : FACE_CONDITIONS.indexOf(face) };
  });
}

/** The study's splits. The one that it trains `within`, if any, comes first. */
export function splitsOf(survey: Survey): Split[] {
  const { study, corpus } = survey;
  const spoken = ['text', 'asr', study.corpus.columns?.text, study.corpus.columns?.asr]
    .filter((column) => typeof column === 'string')
    .map(canonical);
  return [...new Set([...(study.within ? [study.within] : []), ...(study.by ?? [])].map(canonical))].map(
    (name) => {
      const [values, file] = [valuesOf(survey, name), corpus.sources[0]];
      if (!values.some(Boolean)) {
        const fix = `Use snr, posterior_snr, face_condition, or one of ${quoteSome(Object.keys(corpus.utterances[0]!.cells), 20)}.`;
        throw new InputError({ file, cause: `there is no column "${name}" to split the scores by.`, fix });
      }
      // Results hold no transcript text.
      if (spoken.includes(name) || new Set(values.map((each) => each?.value)).size > MAX_VALUES) {
        throw new InputError({
          file,
          cause: `scores cannot be split by "${name}".`,
          fix: `Choose a column of up to ${MAX_VALUES} categories.`,
        });
      }
      return { name, values: values.map((each) => each ?? { value: '', rank: 0 }) };
    },
  );
}

/** The bins of a split among some utterances, in order. */
export function binsOf(
  { corpus }: Survey,
  { name, values }: Split,
  members: number[],
): (Omit<Bin, 'scores'> & { members: number[] })[] {
  const classes = corpus.classes.filter((label) =>
    members.some((at) => corpus.utterances[at]!.label === label),
  );
  const bins = [...groupBy(members, (at) => values[at]!.value)].sort(
    ([a, [first]], [b, [second]]) => values[first!]!.rank - values[second!]!.rank || compareText(a, b),
  );
  return bins.map(([value, own]) => {
    const classSizes = Object.fromEntries(
      classes.map((label) => [label, own.filter((at) => corpus.utterances[at]!.label === label).length]),
    );
    const groups = new Set(own.map((at) => corpus.utterances[at]!.group)).size;
    const tooSmall =
      own.length < LEAST.utterances ||
      groups < LEAST.groups ||
      Object.values(classSizes).some((size) => size < LEAST.ofEachClass);
    return { column: name, value, utterances: own.length, groups, classSizes, tooSmall, members: own };
  });
}

export const TOO_SMALL = `under ${LEAST.utterances} utterances, ${LEAST.groups} groups or ${LEAST.ofEachClass} utterances of some class`;
