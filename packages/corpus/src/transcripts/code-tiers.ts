import { canonical } from '../cells.ts';
import { groupBy } from '../corpus.ts';
import { nameParts } from '../names.ts';
import type { Tier } from './tier.ts';

const CODE_WORD = /^(labels?|codes?|coding|coders?|raters?|annotators?|acts?|tags?|states?|emotions?)$/;

/** The codes in a cell, whatever stands between them. */
export const looseCodes = (text: string): string[] =>
  text
    .split(/[;|,+/&]/)
    .map(canonical)
    .filter(Boolean);

/** The codes of all the tiers of each name. */
export function codesByName(tiers: Tier[]): Map<string, string[]> {
  const byName = groupBy(tiers, ({ name }) => name);
  return new Map(
    Array.from(byName, ([name, namesakes]) => [
      name,
      namesakes.flatMap(({ annotations }) => annotations).flatMap(({ text }) => looseCodes(text)),
    ]),
  );
}

/** Whether a tier or a column says by its name that it holds codes. */
export const isNamedForCodes = (name: string): boolean =>
  nameParts(name).some((part) => CODE_WORD.test(part));

/** Whether most of `values` are among the `known` ones. */
export const areMostlyAmong = (values: string[], known: Set<string>): boolean =>
  values.filter((value) => known.has(value)).length > (2 / 3) * values.length;

/** Whether a few short values keep coming back, as codes do. */
export function areFewAndShort(values: string[]): boolean {
  const kinds = [...new Set(values)];
  const few = kinds.length > 1 && kinds.length <= Math.min(12, values.length / 5);
  return few && kinds.every((kind) => kind.split(' ').length <= 3);
}

/** The names of tiers that hold codes although the study takes no labels from them, such as a second coder's. */
export function unnamedCodeTiers(others: Tier[], labelTiers: Tier[]): Set<string> {
  const known = new Set([...codesByName(labelTiers).values()].flat());
  const coded = [...codesByName(others)].filter(
    ([name, codes]) => areMostlyAmong(codes, known) || (isNamedForCodes(name) && areFewAndShort(codes)),
  );
  return new Set(coded.map(([name]) => name));
}
