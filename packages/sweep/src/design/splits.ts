import { canonical, compareText, groupBy, InputError, quoteSome, type Utterance } from '@noisegrid/corpus';
import { observe, snrClass, type Survey } from '@noisegrid/inputs';
import type { Bin } from '@noisegrid/metrics';
import { FACE_CONDITIONS } from '@noisegrid/noise';
import type { Study } from '@noisegrid/study';

/** An utterance's value in a split. `rank` puts observed noise in order, cleanest first. */
interface SplitValue {
  value: string;
  rank: number;
}

/** A way to split the scores: by a column such as dialect, or by the noise that utterances already have. */
export interface Split {
  name: string;
  /** For each utterance. */
  values: SplitValue[];
}

export type MemberBin = Omit<Bin, 'scores'> & { members: number[] };

const MAX_VALUES = 100;

/** A bin needs this many utterances, groups, and utterances of every class to be scored on its own. */
const LEAST = { utterances: 50, groups: 3, ofEachClass: 5 };

export const TOO_SMALL = `under ${LEAST.utterances} utterances, ${LEAST.groups} groups or ${LEAST.ofEachClass} utterances of some class`;

function cellOf(utterance: Utterance, name: string): string | undefined {
  if (name === 'group' || name === 'speaker' || name === 'recording') return utterance[name];
  return Object.hasOwn(utterance.cells, name) ? utterance.cells[name] : undefined;
}

function valueOf(survey: Survey, utterance: number, name: string): SplitValue | undefined {
  const cell = cellOf(survey.corpus.utterances[utterance]!, name);
  if (cell !== undefined) return { value: canonical(cell), rank: 0 };
  if (name === 'snr' || name === 'posterior_snr') {
    const { snr, posteriorSnr } = observe(survey, utterance);
    const { name: value, from } = snrClass(name === 'snr' ? snr : posteriorSnr, survey.study.bin);
    return { value, rank: value === 'unknown' ? Infinity : -from };
  }
  if (name !== 'face_condition') return undefined;
  const { face = 'neither' } = observe(survey, utterance);
  return { value: face, rank: face === 'one' ? 1 : FACE_CONDITIONS.indexOf(face) };
}

function holdsSpeech({ corpus }: Study, name: string): boolean {
  const columns = ['text', 'asr', corpus.columns?.text, corpus.columns?.asr];
  return columns.some((column) => typeof column === 'string' && canonical(column) === name);
}

function splitBy(survey: Survey, name: string): Split {
  const { utterances, sources } = survey.corpus;
  const values = utterances.map((_, utterance) => valueOf(survey, utterance, name));
  if (!values.some(Boolean))
    throw new InputError({
      file: sources[0],
      cause: `there is no column "${name}" to split the scores by.`,
      fix: `Use snr, posterior_snr, face_condition, or one of ${quoteSome(Object.keys(utterances[0]!.cells), 20)}.`,
    });
  // Results hold no transcript text.
  if (holdsSpeech(survey.study, name) || new Set(values.map((cell) => cell?.value)).size > MAX_VALUES)
    throw new InputError({
      file: sources[0],
      cause: `scores cannot be split by "${name}".`,
      fix: `Choose a column of up to ${MAX_VALUES} categories.`,
    });
  return { name, values: values.map((cell) => cell ?? { value: '', rank: 0 }) };
}

/** The study's splits. The one that it trains `within`, if any, comes first. */
export function splitsOf(survey: Survey): Split[] {
  const { within, by = [] } = survey.study;
  const names = (within ? [within, ...by] : by).map(canonical);
  return Array.from(new Set(names), (name) => splitBy(survey, name));
}

/** The bins of a split among some utterances, in order. */
export function binsOf({ corpus }: Survey, { name, values }: Split, utterances: number[]): MemberBin[] {
  const labelOf = (utterance: number): string => corpus.utterances[utterance]!.label;
  const labels = new Set(utterances.map(labelOf));
  const classes = corpus.classes.filter((label) => labels.has(label));
  const rankOf = ([first]: number[]): number => values[first!]!.rank;
  const bins = [...groupBy(utterances, (utterance) => values[utterance]!.value)].sort(
    ([a, ofA], [b, ofB]) => rankOf(ofA) - rankOf(ofB) || compareText(a, b),
  );
  return bins.map(([value, members]) => {
    const byClass = groupBy(members, labelOf);
    const classSizes = Object.fromEntries(classes.map((label) => [label, byClass.get(label)?.length ?? 0]));
    const groups = new Set(members.map((member) => corpus.utterances[member]!.group)).size;
    const tooSmall =
      members.length < LEAST.utterances ||
      groups < LEAST.groups ||
      Object.values(classSizes).some((size) => size < LEAST.ofEachClass);
    return { column: name, value, utterances: members.length, groups, classSizes, tooSmall, members };
  });
}
