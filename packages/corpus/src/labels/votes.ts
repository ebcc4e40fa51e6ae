import type { CodedUtterance, Coding } from '../coding.ts';
import { compareText, type Utterance } from '../corpus.ts';
import type { Codebook } from './codebook.ts';

/** One coder's class for one utterance. */
export interface Vote extends Coding {
  label: string;
  /** The coder gave several codes, and the study does not say which counts. `label` then lists them. */
  open: boolean;
}

export interface Ballot {
  utterance: Utterance;
  votes: Vote[];
}

function voteOf(coding: Coding, codebook: Codebook): Vote {
  const classes = codebook.classesIn(coding.cells);
  const chosen = classes.length > 1 ? codebook.preferred(classes) : (classes[0] ?? '');
  const unsplit = coding.cells.some((cell) => codebook.separatorIn(cell));
  return {
    coder: coding.coder,
    source: coding.source,
    cells: coding.cells,
    label: chosen ?? classes.sort(compareText).join('; '),
    open: unsplit || chosen === undefined,
  };
}

/**
 * Where a blank means a class, a coder who marks only events votes for it by marking nothing. That holds in the
 * recordings that they worked on, and not for a coder who writes that class out, or who never codes what another does.
 */
function fillBlanks(ballots: Ballot[], blank: string): void {
  const workedOn = new Set<string>();
  const writesBlank = new Set<string>();
  const meetsOthers = new Set<string>();
  for (const { utterance, votes } of ballots) {
    const cast = votes.filter(({ label }) => label);
    for (const { coder, label } of cast) {
      workedOn.add(`${coder}\0${utterance.recording}`);
      if (label === blank) writesBlank.add(coder);
      if (cast.length > 1) meetsOthers.add(coder);
    }
  }
  for (const { utterance, votes } of ballots) {
    for (const vote of votes) {
      const marksEvents = meetsOthers.has(vote.coder) && !writesBlank.has(vote.coder);
      if (marksEvents && workedOn.has(`${vote.coder}\0${utterance.recording}`)) vote.label ||= blank;
    }
  }
}

/** For each utterance, the classes given by those who coded it. */
export function ballotsOf(coded: CodedUtterance[], codebook: Codebook): Ballot[] {
  const ballots = coded.map(({ utterance, codings }) => ({
    utterance,
    votes: codings.map((coding) => voteOf(coding, codebook)),
  }));
  if (codebook.blank) fillBlanks(ballots, codebook.blank);
  return ballots.map(({ utterance, votes }) => ({ utterance, votes: votes.filter(({ label }) => label) }));
}
