import { denseTable, fillRows, type DenseTable } from '@noisegrid/features';
import { DEFAULT_GRID } from '@noisegrid/study';
import { gather, keyOf, task, type Job, type Step } from '@noisegrid/tasks';
import type { Inputs } from '../planning/features.ts';
import {
  byRecording,
  drawStream,
  recordingDraws,
  recordingsKey,
  variantCount,
  variantLevels,
} from '../planning/variants.ts';
import type { Survey } from '../survey/survey.ts';
import {
  audibleClips,
  clipBatches,
  decodingSeconds,
  fileSeconds,
  speechSeconds,
  type Clip,
} from './clips.ts';
import { measuredSnrs, planNoise, type NoisyClips } from './noise.ts';

const NOISIEST = DEFAULT_GRID.snr.at(-1)!;
const QUIETEST = DEFAULT_GRID.snr[1]!;

/** How one kind of audio features is computed. */
export interface Extraction<Extra> {
  /** For each clip, its rows one after another: one for each gain. */
  job: Job<NoisyClips & Extra, Float32Array[]>;
  /** What the job takes beside the clips, and a name for it. */
  extra: Extra;
  name: string;
  /** Whether the training draws are made. If not, they are clean. */
  draws: boolean;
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

/** Plans a table of every clip's features in every variant. */
export async function audioTable<Extra>(
  survey: Survey,
  levels: number[],
  seed: number,
  extraction: Extraction<Extra>,
): Promise<Pick<Inputs, 'key' | 'table' | 'distinct' | 'measured'>> {
  const { draws, name, columns, cues } = extraction;
  const { utterances } = survey.corpus;
  const noise = await planNoise(survey, seed, draws || levels.some(Number.isFinite));
  const snrAt = (place: number): number => (draws ? NOISIEST + place * (QUIETEST - NOISIEST) : Infinity);
  const variantSnrs = byRecording(survey, (recording) =>
    variantLevels(Infinity, recordingDraws(drawStream(seed, 'snr', recording), Infinity, snrAt), levels),
  );
  const snrsOf = ({ utterance }: Clip): number[] => [...new Set(variantSnrs(utterance))];

  const audible = audibleClips(survey);
  const mixtures = audible.reduce((sum, clip) => sum + snrsOf(clip).length, 0) / audible.length;
  const batches = clipBatches(audible, extraction.batchSize?.(mixtures));
  const steps = batches.map((clips) => {
    const cost = extraction.cost(speechSeconds(survey, clips), mixtures);
    return task(extraction.job, {
      ...cost,
      key: [noise.keyOf(clips), [...new Set(clips.map(({ utterance }) => variantSnrs(utterance)))], name],
      seconds: cost.seconds + decodingSeconds(fileSeconds(clips)),
      needs: [noise.beds],
      input: async (get) => ({ ...(await noise.input(clips, snrsOf, get)), ...extraction.extra }),
    });
  });

  const table = gather([steps.map(({ key }) => key), columns, survey.order], steps, async (get) => {
    // Only its output tells how wide some models are.
    let filled: DenseTable | undefined;
    function fill(clip: Clip, computed: Float32Array): void {
      const count = snrsOf(clip).length;
      const rows = columns ? selectColumns(computed, count, columns) : computed;
      const parts = [rows.length / count];
      filled ??= denseTable(utterances.length, variantCount(levels.length), parts, cues, variantSnrs);
      fillRows(filled, clip.utterance, rows);
    }
    await Promise.all(
      steps.map(async (step, batch) => {
        for (const [place, rows] of (await get(step)).entries()) fill(batches[batch]![place]!, rows);
      }),
    );
    return filled!;
  });
  const key = keyOf(noise.keyOf(audible), recordingsKey(survey), extraction.job.name, name, columns);
  return {
    key,
    table: () => table,
    distinct: levels.length,
    measured: gather(['snr', key, levels], [], () => measuredSnrs(survey, levels)),
  };
}
