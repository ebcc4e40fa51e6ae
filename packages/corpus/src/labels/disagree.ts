import { canonical } from '../cells.ts';
import { groupBy } from '../corpus.ts';
import { matchesName, nameParts } from '../names.ts';
import { didYouMean } from '../nearest.ts';
import type { Problem } from '../problems.ts';
import type { Codebook } from './codebook.ts';
import type { Ballot, Vote } from './votes.ts';

/** The class that wins, null to leave the utterance out, or undefined if the rule cannot decide. */
type Rule = (votes: Vote[], codebook: Codebook) => string | null | undefined;

function majority(votes: Vote[], codebook: Codebook): string | null {
  const tally = [...groupBy(votes, ({ label }) => label)];
  const most = Math.max(...tally.map(([, voters]) => voters.length));
  const leaders = tally.filter(([, voters]) => voters.length === most).map(([label]) => label);
  return leaders.length === 1 ? leaders[0]! : (codebook.preferred(leaders) ?? null);
}

const RULES = new Map<string, Rule>([
  ['drop', () => null],
  ['majority', majority],
  ['first', (votes) => votes[0]!.label],
  ['prefer', (votes, codebook) => codebook.preferred(votes.map(({ label }) => label))],
]);

/** A table goes by its own name or its folder's. */
function isBy(name: string, source: string): boolean {
  const pattern = name.replace(/\.(csv|tsv|txt|xlsx)$/i, '');
  const isAlike = (part: string): boolean => nameParts(part).join() === nameParts(pattern).join();
  return [source, ...source.split('/')].some((part) => matchesName(pattern, part) || isAlike(part));
}

/** The rule that `labels.disagree` names. */
export function ruleOf(disagree: string | undefined): Rule {
  if (disagree === undefined) return () => undefined;
  return (
    RULES.get(canonical(disagree)) ?? ((votes) => votes.find(({ source }) => isBy(disagree, source))?.label)
  );
}

/** A value of `labels.disagree` that is neither a rule nor a coder. */
export function disagreeSlips(disagree: string | undefined, ballots: Ballot[]): Problem[] {
  if (disagree === undefined || RULES.has(canonical(disagree))) return [];
  const sources = [...new Set(ballots.flatMap(({ votes }) => votes.map(({ source }) => source)))];
  if (sources.some((source) => isBy(disagree, source))) return [];
  return [
    {
      cause: `corpus.labels.disagree is "${disagree}", which is neither a rule nor a coder.`,
      fix: didYouMean(disagree, [...RULES.keys(), ...sources]),
    },
  ];
}
