import type { Features } from '../planning/features.ts';
import { readyInputs } from '../planning/ready-made.ts';
import { hasReadyFaces } from '../survey/coverage.ts';
import { faceVariants } from './levels.ts';

/** The user's own face features, kept or lost whole. */
export const readyFaces: Features = {
  name: 'ready-made faces',
  modality: 'face',
  isChosen: hasReadyFaces,
  jobs: [],
  plan(survey, grid, { seed }) {
    const { faces } = survey.corpus;
    const roles = (['speaker', 'listener'] as const).filter((role) => faces[role]);
    return readyInputs(survey, {
      name: ['face', seed],
      supplied: [faces.speaker, faces.listener],
      parts: roles.map((role) => faces[role]!),
      levels: grid.face,
      levelsOf: (recording) => faceVariants(recording, grid.face, seed),
      partsAt: (level) => roles.map((role) => (level[role] ? faces[role] : undefined)),
    });
  },
};
