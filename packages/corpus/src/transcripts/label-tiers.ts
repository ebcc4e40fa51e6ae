import { distance } from 'fastest-levenshtein';
import { canonical } from '../cells.ts';
import { compareText } from '../corpus.ts';
import { matchesName } from '../names.ts';
import { nearest } from '../nearest.ts';
import { quoteSome, type Problem } from '../problems.ts';
import { isNamedForCodes } from './code-tiers.ts';
import type { Tier, Transcript } from './tier.ts';

/** The tiers that `labels.tier` names: in its order, and then in order of name. */
export function labelTiersOf({ tiers }: Transcript, patterns: string[]): Tier[] {
  const sorted = tiers.toSorted((a, b) => compareText(a.name, b.name));
  return [...new Set(patterns.flatMap((pattern) => sorted.filter(({ name }) => matchesName(pattern, name))))];
}

const tierNames = (transcripts: Transcript[]): string[] => [
  ...new Set(transcripts.flatMap(({ tiers }) => tiers.map(({ name }) => name))),
];

function noSuchTier(patterns: string[], transcripts: Transcript[]): Problem {
  const names = tierNames(transcripts);
  return {
    file: transcripts[0]!.file,
    cause: `no tier is named ${quoteSome(patterns)}; its tiers are ${quoteSome(names, 20)}.`,
    fix: `Correct labels.tier; the nearest is ${quoteSome([nearest(patterns[0]!, names) ?? ''])}.`,
  };
}

/**
 * Checks `labels.tier` against the transcripts. A name that is misspelt is a slip, which stops every command.
 * Transcripts that were never coded are gaps, which matter only where labels do.
 */
export function checkLabelTiers(
  transcripts: Transcript[],
  patterns: string[],
): { slips: Problem[]; gaps: Problem[] } {
  if (patterns.length === 0 || transcripts.length === 0) return { slips: [], gaps: [] };
  const names = tierNames(transcripts);
  const unmatched = patterns.filter((pattern) => !names.some((name) => matchesName(pattern, name)));
  const isNear = (name: string): boolean =>
    unmatched.some((pattern) => distance(canonical(pattern), canonical(name)) <= pattern.length / 4);
  const coded =
    unmatched.length < patterns.length || names.some((name) => isNamedForCodes(name) || isNear(name));
  if (!coded) return { slips: [], gaps: [noSuchTier(patterns, transcripts)] };
  const slips = unmatched.map((pattern) => noSuchTier([pattern], transcripts));
  const bare = transcripts.filter((transcript) => labelTiersOf(transcript, patterns).length === 0);
  return {
    slips,
    gaps: slips.length > 0 ? [] : bare.map((transcript) => noSuchTier(patterns, [transcript])),
  };
}
