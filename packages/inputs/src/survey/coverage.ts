import type { Modality, Vectors } from '@noisegrid/corpus';
import type { Survey } from './survey.ts';

export function hasVector(vectors: Vectors | undefined, utterance: number): boolean {
  if (!vectors) return false;
  const { values, width } = vectors;
  return values.subarray(utterance * width, (utterance + 1) * width).some((value) => !Number.isNaN(value));
}

export const hasReadyFaces = ({ corpus }: Survey): boolean =>
  Boolean(corpus.faces.speaker ?? corpus.faces.listener);

/** Whether the corpus names anything of this modality for an utterance. */
export function isGiven(survey: Survey, modality: Modality, utterance: number): boolean {
  const { utterances, vectors, faces } = survey.corpus;
  if (modality === 'text') {
    if (vectors.text) return hasVector(vectors.text.get(0), utterance);
    return survey.words[utterance]!.length > 0;
  }
  if (modality === 'audio') {
    if (vectors.audio) return hasVector(vectors.audio.get(Infinity), utterance);
    return Boolean(utterances[utterance]!.audio);
  }
  if (!hasReadyFaces(survey)) return Boolean(utterances[utterance]!.face);
  return hasVector(faces.speaker, utterance) || hasVector(faces.listener, utterance);
}
