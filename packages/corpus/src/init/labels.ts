import { groupBy } from '../corpus.ts';
import { matchesName } from '../names.ts';
import {
  areFewAndShort,
  areMostlyAmong,
  codesByName,
  isNamedForCodes,
  looseCodes,
} from '../transcripts/code-tiers.ts';
import { isAside } from '../transcripts/talk-tiers.ts';
import type { Tier } from '../transcripts/tier.ts';
import type { FoundTable } from './inventory.ts';
import { valuesOf } from './roles.ts';

/** Columns such as "code_2" and "rater mia", and those that only say who coded a row. */
const ONE_CODERS = /^(label|code|coder|rater|annotator)[\W_]*[\p{L}\d]+$/u;
const WHO_CODED = /^(coder|rater|annotator)[\W_]*(id|name)?$/;

/** The names that use the same codes as the fullest one does. Others code something else, and are not its coders. */
function sameScheme(codes: Map<string, string[]>, names: string[]): string[] {
  const [fullest] = names.toSorted((a, b) => codes.get(b)!.length - codes.get(a)!.length);
  const known = new Set(codes.get(fullest ?? ''));
  return names.filter((name) => areMostlyAmong(codes.get(name)!, known));
}

/** The tiers that could hold labels: by their names, or else by their vocabularies or their few short values. */
export function possibleLabelTiers(tiers: Tier[]): string[] {
  const codes = codesByName(tiers.filter(({ annotations }) => annotations.length > 0));
  const names = [...codes.keys()].filter((name) => !isAside(name));
  const named = names.filter(isNamedForCodes);
  const byName = groupBy(tiers, ({ name }) => name);
  const looksCoded = (name: string): boolean =>
    byName.get(name)![0]!.coded || areFewAndShort(codes.get(name)!);
  const coded = names.filter((name) => !named.includes(name) && looksCoded(name));
  // Set phrases are few and short too, but they are all the talk there is.
  return named.length + coded.length < names.length ? [...named, ...coded] : named;
}

/** The tiers that most likely hold the labels: those of one coding scheme. */
export function guessLabelTiers(tiers: Tier[]): string[] {
  const possible = possibleLabelTiers(tiers);
  const named = possible.filter(isNamedForCodes);
  const codes = codesByName(tiers);
  const likeliest = named.length > 0 ? named : possible;
  // A tier with a code or two says too little to be told from the scheme.
  const scheme = sameScheme(codes, likeliest);
  return likeliest.filter((name) => scheme.includes(name) || codes.get(name)!.length < 5);
}

/** Tier names for `labels.tier`, with a * for the speaker where several have a tier of the same kind. */
export function tierPatterns(labels: string[], tiers: Tier[]): string[] {
  const others = tiers.filter(({ name }) => !labels.includes(name));
  const speakers = [...new Set(others.flatMap(({ speaker }) => speaker ?? []))].sort(
    (a, b) => b.length - a.length,
  );
  const byPattern = groupBy(labels, (name) => {
    const speaker = speakers.find((candidate) => name.includes(candidate));
    return speaker ? name.replace(speaker, '*') : name;
  });
  return [...byPattern].flatMap(([pattern, names]) => {
    const fitsOnlyLabels = !others.some(({ name }) => matchesName(pattern, name));
    return names.length > 1 && fitsOnlyLabels ? [pattern] : names;
  });
}

/** The columns of labels: the usual one, and those of other coders. */
export function guessLabelColumns(tables: FoundTable[]): string[] {
  const { columns, roles } = tables[0]!;
  const numbered = columns.filter((column) => ONE_CODERS.test(column) && !WHO_CODED.test(column));
  const names = [...new Set([roles.label ?? [], numbered].flat())];
  const codes = new Map(names.map((name) => [name, valuesOf(tables, name).flatMap(looseCodes)]));
  if (!roles.label) return sameScheme(codes, names);
  const known = new Set(codes.get(roles.label));
  return names.filter((name) => name === roles.label || areMostlyAmong(codes.get(name)!, known));
}
