import { canonical, formatCsv } from '@noisegrid/corpus';
import type { Observation, Survey } from '@noisegrid/inputs';
import { wordErrorRate, type WordErrors } from '@noisegrid/noise';
import { recogniserName } from './summary.ts';

const figure = (value = NaN, digits = 4): string =>
  Number.isNaN(value) ? '' : String(Number(value.toFixed(digits)));

const rate = (errors?: WordErrors): string => figure(errors && wordErrorRate(errors), 6);

/** audit.csv. Its `wer` is the first recogniser's; any others follow under their names. */
export function auditTable(
  { corpus: { utterances, recognisers } }: Survey,
  observations: Observation[],
): string {
  const otherNames = recognisers
    .slice(1)
    .map((other) => `wer_${canonical(recogniserName(other)).replaceAll(' ', '_')}`);
  const rows = observations.map((observation, row) => {
    const { id, group, label, overlapped, recording } = utterances[row]!;
    const [first, ...others] = observation.errors;
    return {
      id,
      wer: rate(first),
      snr: figure(observation.snr, 2),
      posterior_snr: figure(observation.posteriorSnr, 2),
      face_condition: observation.face,
      speaker_tracked: figure(observation.tracked?.speaker),
      listener_tracked: figure(observation.tracked?.listener),
      group,
      label,
      overlapped: figure(Number(overlapped)),
      words: first?.words,
      substitutions: first?.substitutions,
      deletions: first?.deletions,
      insertions: first?.insertions,
      ...Object.fromEntries(otherNames.map((name, other) => [name, rate(others[other])])),
      recording,
      wer_without_fillers: rate(observation.errorsWithoutFillers[0]),
      snr_unknown: observation.unknownSnr,
    };
  });
  return formatCsv([Object.keys(rows[0]!), ...rows.map((row) => Object.values(row))]);
}
