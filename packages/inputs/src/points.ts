import { InputError, MODALITIES, type Modality, type PerModality } from '@noisegrid/corpus';
import { FACE_CORNERS, type FaceLevel } from '@noisegrid/noise';
import { conditionsOf, faceName, type Condition, type Grid } from '@noisegrid/study';
import { gather, keyOf, type Step } from '@noisegrid/tasks';
import { changesSound, planCondition, type ConditionPlan } from './conditions/plan.ts';
import { faceTasks, trackedShares } from './face/measure.ts';
import type { Compute, Extras } from './planning/features.ts';
import { CLEAN_VARIANT, levelVariant } from './planning/variants.ts';
import { hasReadyFaces } from './survey/coverage.ts';
import type { Survey } from './survey/survey.ts';
import { heardWords, werOf } from './survey/words.ts';

/** One of a table's variants, and a name for what it holds that does not depend on the grid. */
export interface NamedVariant {
  variant: number;
  name: unknown;
}

export const CLEAN_VARIANTS: Record<Modality, NamedVariant> = {
  text: { variant: CLEAN_VARIANT, name: 0 },
  audio: { variant: CLEAN_VARIANT, name: Infinity },
  face: { variant: CLEAN_VARIANT, name: FACE_CORNERS.both },
};

/** A set-up off the grid, in which every model is scored. */
export interface Point {
  /** A condition's or a recogniser's name, or a kind of word errors. */
  name: string;
  kind: 'condition' | 'recogniser' | 'other errors';
  /** Its words are a recogniser's, from sound with nothing but added noise: it lies on the WER × SNR plane. */
  isOnPlane: boolean;
  snr: number;
  face: FaceLevel;
  /** The level of other errors. */
  wer?: number;
  /** Ready-made features may lack its audio. */
  variants: PerModality<NamedVariant>;
  /** The WER of some utterances in it. NaN without transcripts. */
  measuredWer: (utterances: number[]) => Step<number>;
  /** Of a camera: the shares of each utterance's time for which faces are tracked in its frames. */
  tracked?: Step<(FaceLevel | undefined)[]>;
}

/** What a sweep's tables hold beyond its grid, and the points that use it. */
export interface PointPlan {
  /** The grid's levels, and after them any others that points need. */
  levels: Grid;
  extras: Extras;
  points: Point[];
}

/** The other kind of errors is scored at about this many of the axis's levels. */
const OTHER_LEVELS = 20;

const known = (value: number): Step<number> => gather(['known', value], [], () => value);

/** The variant of a level, which is added to its axis if it is not there. */
function variantOn<Level>(axis: Level[], level: Level, nameOf: (level: Level) => unknown): NamedVariant {
  const place = axis.findIndex((other) => nameOf(other) === nameOf(level));
  return { variant: levelVariant(place < 0 ? axis.push(level) - 1 : place), name: level };
}

/** The words of one of the corpus's own recognisers. */
function ownWords(survey: Survey, grid: Grid, recogniser: number): Pick<Point, 'measuredWer'> & NamedVariant {
  const heard = survey.heard[recogniser]!;
  return {
    variant: levelVariant(grid.wer.length + recogniser),
    name: keyOf(survey.order.map((utterance) => heard[utterance])),
    measuredWer: (utterances) => known(werOf(survey, heard, utterances)),
  };
}

function recogniserPoints(survey: Survey, levels: Grid): Point[] {
  const { recognisers, vectors } = survey.corpus;
  return recognisers.map(({ name, snr }, recogniser) => {
    const { measuredWer, ...text } = ownWords(survey, levels, recogniser);
    const variants: Point['variants'] = { ...CLEAN_VARIANTS, text };
    if (snr < Infinity)
      variants.audio = vectors.audio?.has(snr) === false ? undefined : variantOn(levels.snr, snr, Number);
    return { name, kind: 'recogniser', isOnPlane: true, snr, face: FACE_CORNERS.both, variants, measuredWer };
  });
}

/** Adds a condition's sounds, words and faces to the plan's tables, and its points to the plan. */
function addCondition(
  survey: Survey,
  { levels, extras, points }: PointPlan,
  planned: ConditionPlan,
  seed: number,
): void {
  const { condition, sound, heard, recognisers, tracks } = planned;
  const { name, snrs, face } = condition;
  const firstSound = levels.snr.length + extras.sounds.flatMap((other) => other.snrs).length;
  const soundKey = sound?.keyOf(sound.pieces);
  if (sound) extras.sounds.push(sound);
  const camera = tracks && faceTasks(survey, seed, face, tracks);
  const tracked = camera && trackedShares(camera);
  const faces = camera
    ? { variant: levelVariant(levels.face.length + extras.cameras.push(camera) - 1), name: tracked!.key }
    : variantOn(levels.face, face, faceName);

  function wordsAt(level: number): Pick<Point, 'measuredWer'> & NamedVariant {
    if (recognisers) return ownWords(survey, levels, recognisers[level]!);
    if (!heard) return { ...CLEAN_VARIANTS.text, measuredWer: () => known(condition.asr ? NaN : 0) };
    const words = gather(['words', heard.key, level, survey.study.noise.normalise], [heard], async (get) =>
      heardWords(survey, (await get(heard))[level]!),
    );
    const place =
      survey.heard.length + (extras.otherErrors?.levels.length ?? 0) + extras.heard.push(words) - 1;
    return {
      variant: levelVariant(levels.wer.length + place),
      name: words.key,
      measuredWer: (utterances) =>
        gather(['wer', words.key, utterances], [words], async (get) =>
          werOf(survey, await get(words), utterances),
        ),
    };
  }
  for (const [level, snr] of snrs.entries()) {
    const { measuredWer, ...text } = wordsAt(level);
    const audio = sound
      ? { variant: levelVariant(firstSound + level), name: [soundKey, snr] }
      : CLEAN_VARIANTS.audio;
    const variants = { text, audio, face: faces };
    const isOnPlane = Boolean(heard) && !changesSound(condition) && !camera && faceName(face) === 'both';
    points.push({ name, kind: 'condition', isOnPlane, snr, face, variants, measuredWer, tracked });
  }
}

function addOtherErrors(survey: Survey, { levels, extras, points }: PointPlan, seed: number): void {
  const kind = survey.otherErrors;
  if (!kind || levels.wer.length < 2) return;
  const stride = Math.ceil((levels.wer.length - 1) / OTHER_LEVELS);
  const wers = levels.wer.filter((_, place) => place % stride === 0 || place === levels.wer.length - 1);
  extras.otherErrors = { kind, levels: wers };
  for (const [place, wer] of wers.entries()) {
    const text = {
      variant: levelVariant(levels.wer.length + survey.heard.length + place),
      name: [kind, wer, seed],
    };
    const variants = { ...CLEAN_VARIANTS, text };
    const clean = { snr: Infinity, face: FACE_CORNERS.both };
    points.push({
      name: kind,
      kind: 'other errors',
      isOnPlane: false,
      ...clean,
      wer,
      variants,
      measuredWer: () => known(wer),
    });
  }
}

function checkReadyMade(survey: Survey, grid: Grid, condition: Condition): void {
  const { vectors } = survey.corpus;
  const { snrs, asr, face } = condition;
  const lacks = {
    audio: grid.snr.length > 0 && vectors.audio && (changesSound(condition) || snrs.some(Number.isFinite)),
    text: grid.wer.length > 0 && vectors.text && asr,
    face:
      grid.face.length > 0 && hasReadyFaces(survey) && (condition.video ?? !(faceName(face) in FACE_CORNERS)),
  };
  const modality = MODALITIES.find((name) => lacks[name]);
  if (modality)
    throw new InputError({
      cause: `The condition "${condition.name}" changes the ${modality}, whose features are ready-made.`,
      fix: `Let noisegrid compute them, or name models that read no ${modality}.`,
    });
}

/** Plans the points of one seed: the corpus's recognisers, the other kind of word errors, and the study's conditions. */
export async function planPoints(
  survey: Survey,
  grid: Grid,
  context: Compute & { seed: number },
): Promise<PointPlan> {
  const levels = { wer: grid.wer, snr: [...grid.snr], face: [...grid.face] };
  const plan: PointPlan = { levels, extras: { heard: [], sounds: [], cameras: [] }, points: [] };
  const hears = grid.wer.length > 0 && !survey.corpus.vectors.text;
  if (hears) {
    // A condition takes the place of a recogniser of its name, as when --asr follows "transcribe".
    const recognisers = recogniserPoints(survey, levels);
    plan.points.push(
      ...recognisers.filter(({ name }) => !Object.hasOwn(survey.study.conditions ?? {}, name)),
    );
    addOtherErrors(survey, plan, context.seed);
  }
  const conditions = conditionsOf(survey.study);
  // Every level must be on its axis before the cameras' variants are numbered, since they follow the levels.
  for (const { face } of conditions) variantOn(levels.face, face, faceName);
  for (const condition of conditions) {
    checkReadyMade(survey, grid, condition);
    addCondition(survey, plan, await planCondition(survey, condition, { ...context, hears }), context.seed);
  }
  return plan;
}
