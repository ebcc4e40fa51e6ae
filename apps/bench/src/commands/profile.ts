import { join, resolve } from 'node:path';
import { InputError, MODALITIES, perModality, quoteSome, type Modality } from '@noisegrid/corpus';
import { EngineError, engineNames, openEngine, type Engine } from '@noisegrid/engine';
import { writeKeepingOld } from '@noisegrid/outputs';
import {
  changesBetween,
  profileModels,
  readProfile,
  type Change,
  type Profile,
  type Sizes,
} from '@noisegrid/profile';
import { profilePage } from '@noisegrid/report';
import {
  AXIS_OF,
  loadStudy,
  parseGrid,
  type Overrides,
  type Study,
  type StudySource,
} from '@noisegrid/study';
import { chooseModels, runsCommand, sizesOfStudy, type ModelSpec } from '@noisegrid/sweep';
import { pageHtml, type RunOptions } from '../session.ts';

export interface ProfileOptions
  extends Pick<Overrides, 'wer' | 'snr' | 'face' | 'models'>, Omit<RunOptions, 'workers'> {
  /** Takes the sizes and models from a study. The other options override them. */
  study?: StudySource;
  /** Input widths of text, audio and face; 0 leaves one out. */
  widths?: number[];
  sentences?: number;
  classes?: number;
  batch?: number;
  /** Milliseconds for each timing. */
  time?: number;
  /** The path of an earlier profile.json. */
  against?: string;
}

export interface ProfileResult {
  profile: Profile;
  changes?: Change[];
  /** The paths of profile.json and profile.html. */
  json: string;
  page: string;
}

const DEFAULT_WIDTHS = { text: 768, audio: 768, face: 70 };

/** What each flag may be. `--sentences` is a mean, and its most is the number of WER levels. */
const RANGES = {
  widths: { low: 2, high: 20_000, whole: true },
  sentences: { low: 1, high: Infinity, whole: false },
  classes: { low: 2, high: 50, whole: true },
  batch: { low: 2, high: 1024, whole: true },
  time: { low: 1, high: 600_000, whole: true },
};

function inRange(flag: keyof typeof RANGES, value: number, high = RANGES[flag].high): number {
  const { low, whole } = RANGES[flag];
  if (value >= low && value <= high && (!whole || Number.isInteger(value))) return value;
  throw new InputError({
    cause: `--${flag} cannot be ${value}.`,
    fix: `Give a ${whole ? 'whole ' : ''}number from ${low} to ${high}.`,
  });
}

/** Leaves out the models that run a user's command, and says so. */
function withoutCommands(models: ModelSpec[], { onNotice }: ProfileOptions): ModelSpec[] {
  const names = models.filter(runsCommand).map(({ name }) => name);
  if (names.length === 0) return models;
  const cause = `profile cannot time ${quoteSome(names)}: it does not run your own commands.`;
  const fix = 'A sweep gives their time as the stage "external models".';
  if (names.length === models.length) throw new InputError({ cause, fix });
  onNotice?.(`${cause} ${fix}`);
  return models.filter((model) => !runsCommand(model));
}

const modalitiesOf = (widths: Sizes['widths']): Modality[] =>
  MODALITIES.filter((modality) => modality in widths);

function widthsOf(flag: number[] | undefined, fallback: Sizes['widths']): Sizes['widths'] {
  const given = flag ?? MODALITIES.map((modality) => fallback[modality] ?? 0);
  if (given.length !== MODALITIES.length)
    throw new InputError({
      cause: '--widths needs three numbers.',
      fix: 'Give text,audio,face, with 0 for a modality to leave out.',
    });
  const widthOf = (modality: Modality): number => given[MODALITIES.indexOf(modality)]!;
  const used = MODALITIES.filter((modality) => widthOf(modality) !== 0);
  return perModality(used, (modality) => inRange('widths', widthOf(modality)));
}

async function sizesOf(options: ProfileOptions, study?: Study): Promise<Sizes> {
  const studied = study && (await sizesOfStudy(study));
  const grid = studied?.grid ?? parseGrid(options);
  const widths = widthsOf(options.widths, studied?.widths ?? DEFAULT_WIDTHS);
  const levels = perModality(modalitiesOf(widths), (modality) => grid[AXIS_OF[modality]].length || 1);
  const sentences = options.sentences ?? studied?.sentences ?? levels.text ?? 1;
  return {
    widths,
    levels,
    sentences: inRange('sentences', sentences, levels.text),
    classes: inRange('classes', options.classes ?? studied?.classes ?? 3),
    batch: inRange('batch', options.batch ?? study?.fit.batch ?? 128),
  };
}

/** The models that are named, or else the fusions, or else the classifier of the only modality. */
function modelsOf(options: ProfileOptions, usable: Modality[], study?: Study): ModelSpec[] {
  const named = options.models ? [options.models].flat() : study?.models;
  const chosen = withoutCommands(chooseModels(named, { ...study, usable }), options);
  const models =
    named || usable.length === 1 ? chosen : chosen.filter(({ modalities }) => modalities.length > 1);
  const lacking = models.find(({ modalities }) => modalities.some((modality) => !usable.includes(modality)));
  if (lacking || models.length === 0)
    throw new InputError({
      cause: `There is no input for ${lacking?.name ?? 'any model'}.`,
      fix: 'Give its width in --widths.',
    });
  return models;
}

/** A model, with the sizes of its modalities alone. */
function subjectOf(model: ModelSpec, sizes: Sizes) {
  const widths = perModality(model.modalities, (modality) => sizes.widths[modality]!);
  const levels = perModality(model.modalities, (modality) => sizes.levels[modality]!);
  return { spec: model, sizes: { ...sizes, widths, levels } };
}

async function readComparable(file: string, sizes: Sizes): Promise<Profile> {
  const earlier = await readProfile(file);
  const earlierSizes = JSON.stringify(earlier.sizes);
  if (earlierSizes === JSON.stringify(sizes)) return earlier;
  throw new InputError({
    file,
    cause: `it was timed at other sizes: ${earlierSizes}.`,
    fix: 'Profile at the same sizes to compare.',
  });
}

/** The engine that is named, or else all that are installed. */
async function openEngines({ engine, device, onNotice }: ProfileOptions): Promise<Map<string, Engine>> {
  const engines = new Map<string, Engine>();
  for (const name of engine ? [engine] : engineNames) {
    try {
      engines.set(name, await openEngine(name));
    } catch (error) {
      if (engine || !(error instanceof EngineError)) throw error;
      onNotice?.(`${name} is not installed, so it is not timed.`);
    }
  }
  if (device === 'gpu') engines.set('gpu', await openEngine('onnx', 'gpu'));
  return engines;
}

/** Times each fusion's prediction, training step and grid scoring on one core, and writes profile.json and profile.html. */
export async function profile(options: ProfileOptions = {}): Promise<ProfileResult> {
  const study = options.study ? await loadStudy(options.study, options) : undefined;
  const sizes = await sizesOf(options, study);
  const models = modelsOf(options, modalitiesOf(sizes.widths), study);
  const earlier = options.against === undefined ? undefined : await readComparable(options.against, sizes);
  const engines = await openEngines(options);
  const timed = await profileModels({
    models: models.map((model) => subjectOf(model, sizes)),
    engines,
    sizes,
    milliseconds: inRange('time', options.time ?? 1000),
    onStep(share) {
      options.signal?.throwIfAborted();
      options.onProgress?.({ stage: 'timing', share });
    },
  });
  if (earlier && earlier.cpu !== timed.cpu)
    options.onNotice?.(`The earlier profile is from another processor (${earlier.cpu}).`);

  const changes = earlier && changesBetween(earlier, timed);
  const folder = resolve(options.out ?? join('noisegrid-runs', 'profile'));
  const files = {
    'profile.json': `${JSON.stringify({ ...timed, changes }, null, 1)}\n`,
    'profile.html': await pageHtml(profilePage(timed, changes)),
  };
  await writeKeepingOld(folder, files, options.onNotice);
  return { profile: timed, changes, json: join(folder, 'profile.json'), page: join(folder, 'profile.html') };
}
