import { groupBy } from '@noisegrid/corpus';
import { tableFiller } from '@noisegrid/features';
import { DEFAULT_GRID } from '@noisegrid/study';
import { gather, keyOf, task, type Job, type Step } from '@noisegrid/tasks';
import type { Context, Inputs } from '../planning/features.ts';
import type { Clip, SoundPlan } from '../planning/sounds.ts';
import {
  byRecording,
  drawStream,
  recordingDraws,
  recordingsKey,
  variantCount,
  variantLevels,
} from '../planning/variants.ts';
import type { Survey } from '../survey/survey.ts';
import { audibleClips, clipBatches, clipKey, decodingSeconds, speechSeconds } from './clips.ts';
import type { AudioInput } from './mixtures.ts';
import { measuredSnrs, planNoise, type NoisePlan } from './noise.ts';
import { pieceBatches } from './pieces.ts';
import { audioSignals, type VariantSnrs } from './signals.ts';

const NOISIEST = DEFAULT_GRID.snr.at(-1)!;
const QUIETEST = DEFAULT_GRID.snr[1]!;

/** The rows of the levels go to a working file if they take more bytes than this. */
export const MOST_HELD = 2 ** 28;

/** How one kind of audio features is computed. */
export interface Extraction<Extra> {
  /** For each clip, its rows one after another: one for each gain. */
  job: Job<AudioInput & Extra, Float32Array[]>;
  /** What the job takes beside the clips, and a name for it. */
  extra: Extra;
  name: string;
  /** Whether the training draws are made. If not, they are clean. */
  draws: boolean;
  /** Draws lie on multiples of this many dB, as the default axis's levels do, and so share their work. Default: 1. */
  drawStep?: number;
  /** Where the job keeps its rows between runs. It is told which levels of which recordings it has. */
  cache?: { mark(work: string): Promise<void>; isMarked(work: string): boolean };
  /** The most clips in a task, given how many mixtures a clip has. */
  batchSize?: (mixtures: number) => number;
  /** The cost of a task on so many seconds of speech in so many mixtures. */
  cost(seconds: number, mixtures: number): Pick<Step<unknown>, 'seconds' | 'memory' | 'device'>;
  /** The columns of the job's rows that are kept. Default: all. */
  columns?: number[];
  /** Those of the kept columns that tell how noisy a clip is. */
  cues?: number[];
}

/** Keeps some columns, which ascend, of `count` rows. */
function selectColumns(rows: Float32Array, count: number, columns: number[]): Float32Array {
  const width = rows.length / count;
  const kept = new Set(columns);
  return rows.filter((_, place) => kept.has(place % width));
}

/** A task that gives some clips a row in each of some of their variants. */
interface Extracted {
  clips: Clip[];
  step: Step<Float32Array[]>;
  /** The first variant of each of a clip's rows. */
  variantsOf: (clip: Clip) => number[];
}

/** The tasks of a condition's sound, whose variants start at `first`. */
function conditionTasks<Extra>(
  survey: Survey,
  sound: SoundPlan,
  first: number,
  extraction: Extraction<Extra>,
): Extracted[] {
  const { snrs } = sound;
  const variants = snrs.map((_, level) => first + level);
  return pieceBatches(sound.pieces, Math.min(40, extraction.batchSize?.(snrs.length) ?? 40)).map((pieces) => {
    const clips = pieces.flatMap((piece) => piece.clips);
    const cost = extraction.cost(speechSeconds(survey, clips), snrs.length);
    const step = task(extraction.job, {
      ...cost,
      key: [sound.keyOf(pieces), snrs, extraction.name],
      seconds: cost.seconds + sound.seconds(pieces),
      needs: [sound.beds],
      input: async (get) => ({ ...(await sound.input(pieces, get)), ...extraction.extra }),
    });
    return { clips, step, variantsOf: () => variants };
  });
}

/** A name for each of a recording's distinct levels, by utterance. */
function levelNames(survey: Survey, noise: NoisePlan, variantSnrs: VariantSnrs): Map<number, string[]> {
  const names = new Map<number, string[]>();
  const recordingOf = ({ utterance }: Clip): string => survey.corpus.utterances[utterance]!.recording;
  for (const clips of groupBy(audibleClips(survey), recordingOf).values()) {
    const key = noise.keyOf(clips);
    const levels = [...new Set(variantSnrs(clips[0]!.utterance))].map((snr) => keyOf(key, snr));
    for (const { utterance } of clips) names.set(utterance, levels);
  }
  return names;
}

/** The tasks of the clean variant, the draws and the levels. `freshShare` is the share of a clip's that no cache has. */
function levelTasks<Extra>(
  survey: Survey,
  noise: NoisePlan,
  { variantSnrs, freshShare }: { variantSnrs: VariantSnrs; freshShare: (clip: Clip) => number },
  extraction: Extraction<Extra>,
): Extracted[] {
  const snrsOf = ({ utterance }: Clip): number[] => [...new Set(variantSnrs(utterance))];
  const variantsOf = (clip: Clip): number[] =>
    snrsOf(clip).map((snr) => variantSnrs(clip.utterance).indexOf(snr));
  const audible = audibleClips(survey);
  const mixtures = audible.reduce((sum, clip) => sum + snrsOf(clip).length, 0) / audible.length;
  return clipBatches(audible, extraction.batchSize?.(mixtures)).map((clips) => {
    const cost = extraction.cost(speechSeconds(survey, clips), mixtures);
    const snrs = new Set(clips.map(({ utterance }) => variantSnrs(utterance)));
    const recordings = clips.map(({ utterance }) => survey.corpus.utterances[utterance]!.recording);
    const step = task(extraction.job, {
      ...cost,
      key: [noise.keyOf(clips), [...snrs], recordings, extraction.name],
      seconds: cost.seconds * freshShare(clips[0]!) + decodingSeconds(speechSeconds(survey, clips)),
      needs: [noise.beds],
      input: async (get) => ({ ...(await noise.input(clips, snrsOf, get)), ...extraction.extra }),
    });
    return { clips, step, variantsOf };
  });
}

/** Plans a table of every clip's features in every variant. */
export async function audioTable<Extra>(
  survey: Survey,
  levels: number[],
  { seed, extras, scheduler }: Context,
  extraction: Extraction<Extra>,
): Promise<Pick<Inputs, 'key' | 'cleanKey' | 'table' | 'signals' | 'distinct' | 'measured'>> {
  const { draws, drawStep = 1, name, columns, cues, cache } = extraction;
  const noise = await planNoise(survey, seed, draws || levels.some(Number.isFinite));
  const stops = (QUIETEST - NOISIEST) / drawStep + 1;
  const snrAt = (place: number): number =>
    draws ? NOISIEST + drawStep * Math.floor(place * stops) : Infinity;
  const variantSnrs = byRecording(survey, (recording) =>
    variantLevels(Infinity, recordingDraws(drawStream(seed, 'snr', recording), Infinity, snrAt), levels),
  );
  const names = cache && levelNames(survey, noise, variantSnrs);
  function freshShare({ utterance }: Clip): number {
    const works = names?.get(utterance);
    return works ? works.filter((work) => !cache!.isMarked(work)).length / works.length : 1;
  }
  const tasks = levelTasks(survey, noise, { variantSnrs, freshShare }, extraction);
  const sounds = extras?.sounds ?? [];
  let variants = variantCount(levels.length);
  for (const sound of sounds) {
    tasks.push(...conditionTasks(survey, sound, variants, extraction));
    variants += sound.snrs.length;
  }

  // No variant of a condition shares its row.
  const unshared = Array.from(
    { length: variants - variantCount(levels.length) },
    (_, extra) => `extra ${extra}`,
  );
  const namesOf = (utterance: number): unknown[] => [...variantSnrs(utterance), ...unshared];
  const steps = tasks.map(({ step }) => step);
  const table = gather([steps.map(({ key }) => key), columns, survey.order], steps, async (get) => {
    const filing = {
      heldVariants: variantCount(0),
      room: MOST_HELD,
      newFile: () => scheduler.temporaryFile(),
    };
    const shape = { utterances: survey.order.length, variants, cues: cues ?? [], namesOf };
    // Only its output tells how wide some models are.
    let filler: ReturnType<typeof tableFiller> | undefined;
    function fill(utterance: number, firsts: number[], computed: Float32Array): Promise<void> {
      const rows = columns ? selectColumns(computed, firsts.length, columns) : computed;
      filler ??= tableFiller({ ...shape, parts: [rows.length / firsts.length] }, filing);
      return filler.fill(utterance, firsts[0]!, rows);
    }
    await Promise.all(
      tasks.map(async ({ clips, step, variantsOf }) => {
        for (const [place, rows] of (await get(step)).entries())
          await fill(clips[place]!.utterance, variantsOf(clips[place]!), rows);
      }),
    );
    for (const work of [...new Set(names?.values())].flat()) await cache!.mark(work);
    return filler!.finish();
  });
  const audible = audibleClips(survey);
  const cleanKey = keyOf(
    audible.map((clip) => clipKey(survey, clip)),
    extraction.job.name,
    name,
    columns,
  );
  const key = keyOf(cleanKey, noise.keyOf(audible), recordingsKey(survey));
  return {
    key,
    cleanKey,
    table: () => table,
    signals: audioSignals(survey, noise, variantSnrs, sounds),
    distinct: levels.length,
    measured: gather(['snr', key, levels], [], () => measuredSnrs(survey, levels)),
  };
}
