import { groupBy, MODALITIES, type Modality, type Recogniser } from '@noisegrid/corpus';
import { isGiven, type Observation, type Survey } from '@noisegrid/inputs';
import { finite } from '@noisegrid/metrics';
import {
  FACE_CONDITIONS,
  knownMedian,
  poolWordErrors,
  wordErrorRate,
  type WordErrors,
} from '@noisegrid/noise';

/** One recogniser's errors, pooled. */
export interface RecogniserErrors extends WordErrors {
  recogniser: string;
  wer: number;
  /** Over the utterances that no one else talks over. Null if that is not known of any. */
  werWithoutOverlap: number | null;
  /** With um, uh and their like left out of both sides. */
  werWithoutFillers: number | null;
}

/** The noise of some utterances together. */
export interface NoiseSummary {
  name: string;
  utterances: number;
  classSizes: Record<string, number>;
  wordErrors: RecogniserErrors[];
  /** Medians in dB of the utterances for which they are known. */
  snr: number | null;
  posteriorSnr: number | null;
  /** How many utterances have audio but no SNR, by cause. */
  unknownSnr: Record<string, number>;
  faces: Record<string, number>;
  /** The share of utterances with nothing of each modality that the corpus has. */
  missing: Partial<Record<Modality, number>>;
  /** Null where no times tell. */
  overlapped: number | null;
}

/** How often each of `names` occurs among some values; by default, each that does. */
export function tally(values: (string | undefined)[], names?: string[]): Record<string, number> {
  const groups = groupBy(values, (value) => value);
  const keys = names ?? [...groups.keys()].filter((name) => name !== undefined);
  return Object.fromEntries(keys.map((name) => [name, groups.get(name)?.length ?? 0]));
}

export const recogniserName = ({ name, snr }: Recogniser): string =>
  snr === Infinity ? name : `${name} at ${snr} dB`;

const pooled = (errors: (WordErrors | undefined)[]): WordErrors =>
  poolWordErrors(errors.filter((known) => known !== undefined));

const rateOf = (errors: WordErrors): number | null => (errors.words > 0 ? wordErrorRate(errors) : null);

/** Returns a function that sums up the noise of any of a corpus's utterances. */
export function summariser(
  survey: Survey,
  observations: Observation[],
): (name: string, members: number[]) => NoiseSummary {
  const { utterances, classes, recognisers } = survey.corpus;
  const modalities = MODALITIES.filter((modality) =>
    utterances.some((_, row) => isGiven(survey, modality, row)),
  );
  const conditions: string[] = modalities.includes('face') ? [...FACE_CONDITIONS] : [];
  if (observations.some(({ face }) => face === 'one')) conditions.push('one');

  function errorsOf(members: number[], recogniser: number): RecogniserErrors {
    const alone = members.filter((row) => utterances[row]!.overlapped === false);
    const errors = pooled(members.map((row) => observations[row]!.errors[recogniser]));
    return {
      recogniser: recogniserName(recognisers[recogniser]!),
      ...errors,
      wer: wordErrorRate(errors),
      werWithoutOverlap: rateOf(pooled(alone.map((row) => observations[row]!.errors[recogniser]))),
      werWithoutFillers: rateOf(
        pooled(members.map((row) => observations[row]!.errorsWithoutFillers[recogniser])),
      ),
    };
  }

  return (name, members) => {
    const rows = members.map((row) => utterances[row]!);
    const observed = members.map((row) => observations[row]!);
    const missingShare = (modality: Modality): number =>
      observed.filter(({ missing }) => missing[modality]).length / members.length;
    const isTimed = rows.some(({ overlapped }) => overlapped !== undefined);
    return {
      name,
      utterances: members.length,
      classSizes: tally(
        rows.map(({ label }) => label),
        classes,
      ),
      wordErrors: recognisers.map((_, recogniser) => errorsOf(members, recogniser)),
      snr: finite(knownMedian(observed.map(({ snr }) => snr))),
      posteriorSnr: finite(knownMedian(observed.map(({ posteriorSnr }) => posteriorSnr))),
      unknownSnr: tally(observed.map(({ unknownSnr }) => unknownSnr)),
      faces: tally(
        observed.map(({ face }) => face),
        conditions,
      ),
      missing: Object.fromEntries(modalities.map((modality) => [modality, missingShare(modality)])),
      overlapped: isTimed ? rows.filter(({ overlapped }) => overlapped).length : null,
    };
  };
}
