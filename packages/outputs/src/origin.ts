import { relative } from 'node:path';
import type { Survey } from '@noisegrid/inputs';
import type { Origin } from '@noisegrid/metrics';
import { BUILD, keyOf } from '@noisegrid/tasks';
import { redactorOf } from './redact.ts';

/** The study, the day and the corpus that an output comes from. */
export function originOf(survey: Survey): Origin {
  const { study, corpus, hashes } = survey;
  const media = corpus.utterances.flatMap(({ audio, face }) => [audio?.file, face?.file]);
  const files = [...new Set([...corpus.sources, ...media])].filter((file) => file !== undefined);
  const contents = files.map((file) => [relative(study.folder, file), hashes.get(file)]);
  return {
    study: redactorOf(survey).path(study.name),
    // Sweden writes the local date as ISO 8601 does.
    date: new Date().toLocaleDateString('sv'),
    corpus: keyOf(BUILD, contents, study.corpus, study.noise.normalise, study.noise.detector),
  };
}
