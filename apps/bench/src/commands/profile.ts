import { join, resolve } from 'node:path';
import { InputError, MODALITIES, quoteSome, type Modality } from '@noisegrid/corpus';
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
import { AXIS_OF, loadStudy, parseGrid, type Overrides, type StudySource } from '@noisegrid/study';
import { chooseModels, fusionOf, runsCommand, sizesOfStudy, type ModelSpec } from '@noisegrid/sweep';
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

function within(name: string, value: number, low: number, high: number, whole = true): number {
  if (value >= low && value <= high && (!whole || Number.isInteger(value))) return value;
  throw new InputError({
    cause: `--${name} cannot be ${value}.`,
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

async function sizesOf(options: ProfileOptions): Promise<{ sizes: Sizes; models: ModelSpec[] }> {
  const study = options.study ? await loadStudy(options.study, options) : undefined;
  const own = study && (await sizesOfStudy(study));
  const grid = own?.grid ?? parseGrid(options);
  const given =
    options.widths ??
    MODALITIES.map((modality) =>
      own ? (own.widths[modality] ?? 0) : { text: 768, audio: 768, face: 70 }[modality],
    );
  if (given.length !== 3)
    throw new InputError({
      cause: '--widths needs three numbers.',
      fix: 'Give text,audio,face, with 0 for a modality to leave out.',
    });
  const used = MODALITIES.filter((_, at) => given[at] !== 0);
  const each = (value: (modality: Modality) => number): Sizes['widths'] =>
    Object.fromEntries(used.map((modality) => [modality, value(modality)]));
  const levels = each((modality) => grid[AXIS_OF[modality]].length || 1);
  const sizes = {
    widths: each((modality) => within('widths', given[MODALITIES.indexOf(modality)]!, 2, 20_000)),
    levels,
    sentences: within(
      'sentences',
      options.sentences ?? own?.sentences ?? levels.text ?? 1,
      1,
      levels.text ?? Infinity,
      false,
    ),
    classes: within('classes', options.classes ?? own?.classes ?? 3, 2, 50),
    batch: within('batch', options.batch ?? study?.fit.batch ?? 128, 2, 1024),
  };
  const named = options.models ? [options.models].flat() : study?.models;
  const models = withoutCommands(chooseModels(named, { ...study, usable: used }), options).filter(
    ({ fusion }) => named ?? fusion ?? used.length === 1,
  );
  const lacking = models.find(({ modalities }) => modalities.some((modality) => !used.includes(modality)));
  if (lacking || models.length === 0)
    throw new InputError({
      cause: `There is no input for ${lacking?.name ?? 'any model'}.`,
      fix: 'Give its width in --widths.',
    });
  return { sizes, models };
}

/** Times each fusion's prediction, training step and grid scoring on one core, and writes profile.json and profile.html. */
export async function profile(options: ProfileOptions = {}): Promise<ProfileResult> {
  const { sizes, models } = await sizesOf(options);
  const old = options.against === undefined ? undefined : await readProfile(options.against);
  if (old && JSON.stringify(old.sizes) !== JSON.stringify(sizes)) {
    throw new InputError({
      file: options.against,
      cause: `it was timed at other sizes: ${JSON.stringify(old.sizes)}.`,
      fix: 'Profile at the same sizes to compare.',
    });
  }
  const engines = new Map<string, Engine>();
  for (const name of options.engine ? [options.engine] : engineNames) {
    try {
      engines.set(name, await openEngine(name));
    } catch (error) {
      if (options.engine || !(error instanceof EngineError)) throw error;
      options.onNotice?.(`${name} is not installed, so it is not timed.`);
    }
  }
  if (options.device === 'gpu') engines.set('gpu', await openEngine('onnx', 'gpu'));
  const only = (all: Sizes['widths'], { modalities }: ModelSpec): Sizes['widths'] =>
    Object.fromEntries(modalities.map((modality) => [modality, all[modality]]));
  const result = await profileModels({
    models: await Promise.all(
      models.map(async (model) => ({
        name: model.name,
        fusion: await fusionOf(model),
        sizes: { ...sizes, widths: only(sizes.widths, model), levels: only(sizes.levels, model) },
      })),
    ),
    engines,
    sizes,
    milliseconds: within('time', options.time ?? 1000, 1, 600_000),
    onStep(share) {
      options.signal?.throwIfAborted();
      options.onProgress?.({ stage: 'timing', share });
    },
  });
  if (old && old.cpu !== result.cpu)
    options.onNotice?.(`The earlier profile is from another processor (${old.cpu}).`);

  const changes = old && changesBetween(old, result);
  const folder = resolve(options.out ?? join('noisegrid-runs', 'profile'));
  const [json, page] = [join(folder, 'profile.json'), join(folder, 'profile.html')];
  await writeKeepingOld(
    folder,
    {
      'profile.json': `${JSON.stringify({ ...result, changes }, null, 1)}\n`,
      'profile.html': await pageHtml(profilePage(result, changes)),
    },
    options.onNotice,
  );
  return { profile: result, changes, json, page };
}
