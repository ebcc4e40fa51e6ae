import { InputError, MODALITIES, perModality, quoteSome, type Modality } from '@noisegrid/corpus';
import {
  ENCODER_SNR_STEP,
  hasAudioEncoder,
  hasReadyFaces,
  isGiven,
  replayedWer,
  type Survey,
} from '@noisegrid/inputs';
import { FACE_CORNERS, type FaceLevel } from '@noisegrid/noise';
import { AXIS_OF, faceName, parseGrid, type Grid } from '@noisegrid/study';
import { chooseModels } from '../models/list.ts';
import type { ModelSpec } from '../models/model.ts';

/** What a study can run on its corpus. */
export interface Scope {
  models: ModelSpec[];
  modalities: Modality[];
  /** An axis that no model reads is empty. */
  grid: Grid;
  /** Whether cheap features get training draws even if no model needs them yet, so that adding `mixed` later reuses them. */
  draws: boolean;
}

/** A modality that fewer rows than this have is left out of the default models. */
const LEAST_COVERAGE = 0.25;

/** The default axis also has the replayed recogniser's own WER, so that its real score is on the curve. */
function werLevelsOf(survey: Survey): number[] {
  const { levels, grid } = survey.study;
  const real = grid.wer === undefined ? replayedWer(survey) : undefined;
  if (real === undefined || real > 1) return levels.wer;
  return [...new Set([...levels.wer, real])].sort((a, b) => a - b);
}

export const hasWideSnrSteps = (survey: Survey): boolean =>
  survey.study.grid.snr === undefined && hasAudioEncoder(survey);

const snrLevelsOf = (survey: Survey): number[] =>
  hasWideSnrSteps(survey)
    ? parseGrid({ snr: `clean,-10:30:${ENCODER_SNR_STEP}` }).snr
    : survey.study.levels.snr;

/** The study's levels on an axis or, of ready-made features, those that have files. */
function levelsOf(survey: Survey, modality: 'text' | 'audio'): number[] {
  const { study, corpus } = survey;
  const axis = AXIS_OF[modality];
  const given = corpus.vectors[modality];
  if (!given) return modality === 'text' ? werLevelsOf(survey) : snrLevelsOf(survey);
  const supplied = [...given.keys()].sort((a, b) => (modality === 'text' ? a - b : b - a));
  const isAsked = (level: number): boolean =>
    study.grid[axis] === undefined || level === supplied[0] || study.levels[axis].includes(level);
  const levels = supplied.filter(isAsked);
  const names = levels.map((level) => (level === Infinity ? 'clean' : level)).join(', ');
  corpus.log.notices.push(
    `The ${modality} features are ready-made, so no noise can be added: the ${axis.toUpperCase()} axis has only the levels with files (${names}).`,
  );
  return levels;
}

function faceLevelsOf(survey: Survey): FaceLevel[] {
  const levels = survey.study.levels.face;
  const finer = levels.map(faceName).filter((name) => !(name in FACE_CORNERS));
  if (finer.length === 0 || !hasReadyFaces(survey)) return levels;
  throw new InputError({
    cause: `Ready-made face features have no frames to lose, so they cannot give the level ${quoteSome(finer)}.`,
    fix: 'Use both, speaker, listener and neither, or give OpenFace files.',
  });
}

function noInput({ corpus }: Survey, cause: string): InputError {
  const columns = Object.keys(corpus.utterances[0]!.cells).filter((name) => name && name !== 'file');
  return new InputError({
    file: corpus.sources[0],
    cause,
    fix: `Name the columns text, audio or openface, or map yours (${quoteSome(columns, 20)}) in corpus.columns.`,
  });
}

export function scopeOf(survey: Survey): Scope {
  const { study, corpus, order } = survey;
  const rowsWith = perModality(
    MODALITIES,
    (modality) => order.filter((utterance) => isGiven(survey, modality, utterance)).length,
  );
  const usable = MODALITIES.filter((modality) => rowsWith[modality]! >= LEAST_COVERAGE * order.length);
  const models = chooseModels(study.models, { ...study, usable });
  if (models.length === 0) throw noInput(survey, 'too few rows have text, audio or faces.');
  const isRead = (modality: Modality): boolean => models.some((model) => model.modalities.includes(modality));
  const modalities = MODALITIES.filter(isRead);
  const absent = modalities.filter((modality) => rowsWith[modality] === 0);
  if (absent.length > 0) throw noInput(survey, `the models need ${absent.join(' and ')}, which no row has.`);

  for (const modality of MODALITIES) {
    if (rowsWith[modality] === 0 || usable.includes(modality)) continue;
    const fate = isRead(modality) ? 'it is missing for the rest' : 'it is skipped unless "models" names it';
    corpus.log.notices.push(
      `Only ${rowsWith[modality]} of ${order.length} rows have ${modality}, so ${fate}.`,
    );
  }
  const grid: Grid = {
    wer: isRead('text') ? levelsOf(survey, 'text') : [],
    snr: isRead('audio') ? levelsOf(survey, 'audio') : [],
    face: isRead('face') ? faceLevelsOf(survey) : [],
  };
  return { models, modalities, grid, draws: true };
}
