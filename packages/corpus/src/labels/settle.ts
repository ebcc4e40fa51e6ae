import type { CodedUtterance, LabelSettings } from '../coding.ts';
import type { Utterance } from '../corpus.ts';
import { quoteSome, type Log, type Problem } from '../problems.ts';
import { describeAgreement } from './agreement.ts';
import { codebookOf, type Codebook } from './codebook.ts';
import { disagreeSlips, ruleOf } from './disagree.ts';
import { ballotsOf, type Ballot } from './votes.ts';

const isOpen = ({ votes }: Ballot): boolean => votes.some(({ open }) => open);
const isDisputed = ({ votes }: Ballot): boolean => votes.some(({ label }) => label !== votes[0]!.label);

function severalCodesProblem(open: Ballot[], codebook: Codebook): Problem {
  const { utterance, votes } = open[0]!;
  const { cells } = votes.find((vote) => vote.open)!;
  const separator = cells.map((cell) => codebook.separatorIn(cell)).find(Boolean);
  const prefer = 'the codes in corpus.labels.prefer, with the one that should count first';
  return {
    file: utterance.file,
    row: utterance.row,
    cause: `it is labelled ${quoteSome(cells)}, which is several codes (${open.length} of the utterances have several).`,
    fix: separator
      ? `Set corpus.labels.split to "${separator}" and list ${prefer}. To keep it as one class, name it in labels.merge.`
      : `List ${prefer}.`,
  };
}

function disagreementProblem(undecided: Ballot[], agreement: string, { disagree }: LabelSettings): Problem {
  const { utterance, votes } = undecided[0]!;
  const example = votes.map(({ source, label }) => `"${source}" has "${label}"`).join(' and ');
  const failure = disagree ? `, and "${disagree}" does not decide` : '';
  return {
    file: utterance.file,
    row: utterance.row,
    cause: `${example}: the coders disagree on ${undecided.length} of the utterances${failure}. ${agreement}`,
    fix: `Set corpus.labels.disagree to drop, majority, first, prefer (the order of labels.prefer) or one coder, such as "${votes[0]!.source}".`,
  };
}

/**
 * Gives each `wanted` utterance its class as the study says, and returns those that stay. One whose class the study
 * leaves in doubt stays with no label, and `problems` says what to set. The study's values are checked against `all`.
 */
export function settleLabels(
  wanted: CodedUtterance[],
  all: CodedUtterance[],
  settings: LabelSettings,
  log: Log,
): { utterances: Utterance[]; problems: Problem[]; uncoded: number } {
  const written = new Set<string>();
  for (const { codings } of all) for (const { cells } of codings) for (const cell of cells) written.add(cell);
  // Data that nobody has coded can still be audited or labelled with the same study file.
  if (written.size === 0)
    return { utterances: wanted.map(({ utterance }) => utterance), problems: [], uncoded: wanted.length };
  const codebook = codebookOf(settings, written);
  const ballots = ballotsOf(wanted, codebook);
  log.problems.push(...codebook.slips, ...disagreeSlips(settings.disagree, ballots));

  const rule = ruleOf(settings.disagree);
  const utterances: Utterance[] = [];
  const undecided: Ballot[] = [];
  for (const ballot of ballots) {
    const { utterance, votes } = ballot;
    const label = isDisputed(ballot) ? rule(votes, codebook) : (votes[0]?.label ?? codebook.blank ?? '');
    if (label === undefined) undecided.push(ballot);
    const inDoubt = label === undefined || isOpen(ballot);
    utterance.label = inDoubt ? '' : (label ?? '');
    if (inDoubt || (label !== null && !codebook.isDropped(label))) utterances.push(utterance);
  }

  const problems: Problem[] = [];
  const agreement = describeAgreement(ballots);
  if (agreement) log.notices.push(`${agreement} They disagree on ${ballots.filter(isDisputed).length}.`);
  if (undecided.length > 0) problems.push(disagreementProblem(undecided, agreement!, settings));
  const open = ballots.filter(isOpen);
  if (open.length > 0) problems.push(severalCodesProblem(open, codebook));
  if (utterances.length < wanted.length)
    log.notices.push(
      `corpus.labels leaves out ${wanted.length - utterances.length} of ${wanted.length} rows.`,
    );
  const uncoded = settings.blank === undefined ? ballots.filter(({ votes }) => votes.length === 0).length : 0;
  return { utterances, problems, uncoded };
}
