import { speakersOf, type Survey } from '@noisegrid/inputs';

/** What the speakers of a sweep were like, for a model that standardises each one by their own utterances. */
export interface TestedSpeakers {
  /** Whether its rows named their speakers. */
  named: boolean;
  /** The fewest utterances that a new speaker needs in a recording. */
  leastUtterances: number;
}

/** From this many utterances on, a speaker's standard is nearly all their own. */
const ENOUGH = 12;

/** For each utterance, how many its speaker has in its recording. */
function companySizes(survey: Survey): number[] {
  const sizes: number[] = [];
  for (const rows of speakersOf(survey)) for (const row of rows) sizes[row] = rows.length;
  return sizes;
}

export function testedSpeakersOf(survey: Survey): TestedSpeakers {
  const { utterances } = survey.corpus;
  const sizes = companySizes(survey).sort((a, b) => a - b);
  return {
    named: utterances.filter(({ speaker }) => speaker).length > utterances.length / 2,
    leastUtterances: Math.min(ENOUGH, sizes[Math.floor(sizes.length / 10)]!),
  };
}

/** For each utterance, why it cannot be standardised as the tested ones were, if it cannot. */
export function speakerDoubtsOf(
  { named, leastUtterances }: TestedSpeakers,
  survey: Survey,
): (string | undefined)[] {
  return companySizes(survey).map((size, row) => {
    if (named && !survey.corpus.utterances[row]!.speaker) return 'speaker unknown';
    return size < leastUtterances ? `under ${leastUtterances} utterances of this speaker` : undefined;
  });
}
