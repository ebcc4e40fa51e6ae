import { InputError, MODALITIES, quoteSome, type Modality, type Vectors } from '@noisegrid/corpus';
import { FACE_CORNERS } from '@noisegrid/noise';
import { AXIS_OF, faceName, type Grid } from '../study/grid.ts';
import { chooseModels, type ModelSpec } from '../study/models.ts';
import { ACOUSTIC_SETS } from '@noisegrid/features';
import { acousticInputs, encodedAudioInputs } from './audio.ts';
import { encodingOf } from './pretrained.ts';
import { encodedTextInputs } from './text-encoder.ts';
import { faceInputs } from './faces.ts';
import type { Context, Inputs } from './inputs.ts';
import { readyFaces, readyVectors } from './ready-made.ts';
import type { Survey } from './survey.ts';
import { tfidfInputs } from './text.ts';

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

export const hasVector = (vectors: Vectors | undefined, at: number): boolean =>
  Boolean(
    vectors?.values
      .subarray(at * vectors.width, (at + 1) * vectors.width)
      .some((value) => !Number.isNaN(value)),
  );

export const hasReadyFaces = ({ corpus }: Survey): boolean =>
  Boolean(corpus.faces.speaker ?? corpus.faces.listener);

/** Whether the corpus names anything of this modality for an utterance. */
export function isGiven(survey: Survey, modality: Modality, at: number): boolean {
  const { utterances, vectors, faces } = survey.corpus;
  if (modality === 'text')
    return vectors.text ? hasVector(vectors.text.get(0), at) : survey.words[at]!.length > 0;
  if (modality === 'audio')
    return vectors.audio ? hasVector(vectors.audio.get(Infinity), at) : Boolean(utterances[at]!.audio);
  return hasReadyFaces(survey)
    ? hasVector(faces.speaker, at) || hasVector(faces.listener, at)
    : Boolean(utterances[at]!.face);
}

function readyLevels(survey: Survey, modality: 'text' | 'audio'): number[] {
  const { study, corpus } = survey;
  const [axis, given] = [AXIS_OF[modality], corpus.vectors[modality]];
  if (!given) return study.levels[axis];
  const supplied = [...given.keys()].sort((a, b) => (modality === 'text' ? a - b : b - a));
  const levels =
    study.grid[axis] === undefined
      ? supplied
      : supplied.filter((level, at) => at === 0 || study.levels[axis].includes(level));
  const names = levels.map((level) => (level === Infinity ? 'clean' : level)).join(', ');
  corpus.log.notices.push(
    `The ${modality} features are ready-made, so no noise can be added: the ${axis.toUpperCase()} axis has only the levels with files (${names}).`,
  );
  return levels;
}

export function scopeOf(survey: Survey): Scope {
  const { study, corpus } = survey;
  const total = corpus.utterances.length;
  const covered = Object.fromEntries(
    MODALITIES.map((modality) => [
      modality,
      corpus.utterances.filter((_, at) => isGiven(survey, modality, at)).length,
    ]),
  );
  const usable = MODALITIES.filter((modality) => covered[modality]! >= LEAST_COVERAGE * total);
  const models = chooseModels(study.models, usable, study.modules);
  const modalities = MODALITIES.filter((modality) =>
    models.some((model) => model.modalities.includes(modality)),
  );
  const absent = modalities.filter((modality) => covered[modality] === 0);
  if (models.length === 0 || absent.length > 0) {
    const columns = quoteSome(
      Object.keys(corpus.utterances[0]!.cells).filter((name) => name && name !== 'file'),
      20,
    );
    throw new InputError({
      file: corpus.sources[0],
      cause:
        absent.length > 0
          ? `the models need ${absent.join(' and ')}, which no row has.`
          : 'too few rows have text, audio or faces.',
      fix: `Name the columns text, audio or openface, or map yours (${columns}) in corpus.columns.`,
    });
  }
  for (const modality of MODALITIES.filter((each) => covered[each]! > 0 && !usable.includes(each))) {
    const fate = modalities.includes(modality)
      ? 'it is missing for the rest'
      : `it is skipped unless "models" names it`;
    corpus.log.notices.push(`Only ${covered[modality]} of ${total} rows have ${modality}, so ${fate}.`);
  }

  const grid: Grid = {
    wer: modalities.includes('text') ? readyLevels(survey, 'text') : [],
    snr: modalities.includes('audio') ? readyLevels(survey, 'audio') : [],
    face: modalities.includes('face') ? study.levels.face : [],
  };
  const finer = grid.face.map(faceName).filter((name) => !(name in FACE_CORNERS));
  if (hasReadyFaces(survey) && finer.length > 0) {
    throw new InputError({
      cause: `Ready-made face features have no frames to lose, so they cannot give the level ${quoteSome(finer)}.`,
      fix: 'Use both, speaker, listener and neither, or give OpenFace files.',
    });
  }
  return { models, modalities, grid, draws: true };
}

/** Plans one modality's features, as the study chooses them. */
export async function inputsOf(
  survey: Survey,
  modality: Modality,
  grid: Grid,
  context: Context,
): Promise<Inputs> {
  if (modality === 'face')
    return (hasReadyFaces(survey) ? readyFaces : faceInputs)(survey, grid.face, context.seed);
  const [levels, given] = [grid[AXIS_OF[modality]], survey.study.features[modality]];
  if (survey.corpus.vectors[modality]) return readyVectors(survey, modality, levels, context.seed);
  const settings = typeof given === 'string' ? { model: given } : given;
  const builtIn =
    modality === 'text' ? settings.model === 'tfidf' : Object.hasOwn(ACOUSTIC_SETS, settings.model);
  if (builtIn && Object.keys(settings).length > 1) {
    throw new InputError({
      cause: `features.${modality}: ${settings.model} has no layers to choose or fine-tune.`,
      fix: 'Name a pretrained model.',
    });
  }
  if (builtIn)
    return modality === 'text'
      ? tfidfInputs(survey, levels, context)
      : acousticInputs(survey, levels, settings.model as keyof typeof ACOUSTIC_SETS, context);
  return (modality === 'text' ? encodedTextInputs : encodedAudioInputs)(
    survey,
    levels,
    await encodingOf(survey, modality, settings, context),
    context,
  );
}
