import type { Modality } from '@noisegrid/corpus';
import type { Observation, Survey } from '@noisegrid/inputs';
import { measuredSnr } from '@noisegrid/noise';
import { foreignRows } from './familiar-words.ts';
import type { Manifest } from './format.ts';
import type { Quality } from './safety.ts';
import { speakerDoubtsOf } from './speakers.ts';
import { levelShifts } from './speech-level.ts';

/** Returns what a corpus's own signals say of each utterance's quality, beside what a model was tested on. */
export function qualityMeter(
  { tested, inputs }: Manifest,
  survey: Survey,
): (row: number, observation: Observation) => Omit<Quality, 'wer' | 'novelty'> {
  const { utterances, vectors } = survey.corpus;
  const foreign = tested.words && foreignRows(tested.words, survey);
  const shifts = tested.level && levelShifts(tested.level, survey);
  const speakerDoubts = tested.speakers && speakerDoubtsOf(tested.speakers, survey);

  function speakerDoubt(row: number, modality: Modality): string | undefined {
    const isWithin = inputs.some((input) => input.modality === modality && input.scaling.withinSpeakers);
    return isWithin ? speakerDoubts?.[row] : undefined;
  }

  function faceDoubt(row: number): string | undefined {
    return survey.faces[row]?.openEnded ? 'face tracking unknown: no times or audio' : undefined;
  }

  function textDoubt(row: number, { missing }: Observation): string | undefined {
    if (missing.text) return 'no words';
    return foreign?.[row] ? 'words unlike those that were tested' : undefined;
  }

  function audioDoubt(row: number, { missing, unknownSnr }: Observation): string | undefined {
    if (missing.audio) return 'no audio';
    if (vectors.audio) return 'SNR unknown: ready-made features';
    if (unknownSnr) return `SNR unknown: ${unknownSnr}`;
    if (!shifts) return 'the model has no record of its speech level: export it again';
    if (shifts[row] === 0) return undefined;
    return `speech ${shifts[row]! > 0 ? 'louder' : 'softer'} than was tested`;
  }

  /** A level of the sweep is set against a recording's typical speech, so a loud utterance does not excuse a noisy room. */
  function snrOf(row: number): number {
    const powers = survey.audio[row]?.powers;
    if (!powers) return NaN;
    const speech = Math.min(powers.speech, survey.speech.get(utterances[row]!.recording)!);
    return measuredSnr({ ...powers, speech });
  }

  return (row, observation) => {
    const { tracked, face } = observation;
    return {
      snr: snrOf(row),
      // Pooled faces all count as the speaker's.
      tracked: tracked ?? { speaker: Number(face === 'one' || face === 'both'), listener: 0 },
      doubts: {
        text: textDoubt(row, observation),
        audio: audioDoubt(row, observation) ?? speakerDoubt(row, 'audio'),
        face: faceDoubt(row) ?? speakerDoubt(row, 'face'),
      },
    };
  };
}
