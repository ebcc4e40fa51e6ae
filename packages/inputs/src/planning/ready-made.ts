import { hash } from 'node:crypto';
import type { Vectors } from '@noisegrid/corpus';
import { denseTable, fillRows, type DenseTable } from '@noisegrid/features';
import { AXIS_OF } from '@noisegrid/study';
import { gather, keyOf } from '@noisegrid/tasks';
import type { Survey } from '../survey/survey.ts';
import type { Features, Inputs } from './features.ts';
import { vectorSignals } from './signals.ts';
import {
  byRecording,
  drawStream,
  recordingDraws,
  recordingsKey,
  variantCount,
  variantLevels,
} from './variants.ts';

/** Features that the user computed. */
interface ReadyMade<Level> {
  /** Stands for how the levels are drawn. */
  name: unknown;
  /** Everything that was supplied. */
  supplied: (Vectors | undefined)[];
  /** The parts of a row, such as the speaker's face and the listener's, when they are clean. */
  parts: Vectors[];
  /** What each part is of. */
  partNames: readonly string[];
  levels: Level[];
  /** A recording's level in each variant. */
  levelsOf: (recording: string) => Level[];
  /** Where each part comes from at a level, or nothing if it is lost there. */
  partsAt: (level: Level) => (Vectors | undefined)[];
}

function readyTable<Level>(survey: Survey, ready: ReadyMade<Level>): DenseTable {
  const { utterances } = survey.corpus;
  const widths = ready.parts.map(({ width }) => width);
  const levelsOf = byRecording(survey, ready.levelsOf);
  const table = denseTable(utterances.length, variantCount(ready.levels.length), widths, [], levelsOf);
  for (const utterance of utterances.keys()) {
    let offset = 0;
    for (const level of new Set(levelsOf(utterance))) {
      for (const [part, vectors] of ready.partsAt(level).entries()) {
        const width = widths[part]!;
        const row = vectors?.values.subarray(utterance * width, (utterance + 1) * width);
        if (row) fillRows(table, utterance, row, offset);
        offset += width;
      }
    }
  }
  return table;
}

export function readyInputs<Level>(survey: Survey, ready: ReadyMade<Level>): Inputs {
  const { parts, levels } = ready;
  const hashes = ready.supplied.map(
    (vectors) => vectors && hash('sha256', new Uint8Array(vectors.values.buffer)),
  );
  const key = keyOf(ready.name, survey.order, recordingsKey(survey), hashes);
  const width = parts.reduce((sum, part) => sum + part.width, 0);
  const table = gather([key, levels], [], () => readyTable(survey, ready));
  const columns = parts.flatMap(({ names }, part) => names.map((name) => `${ready.partNames[part]}_${name}`));
  return {
    key,
    cleanKey: key,
    signals: vectorSignals(table, columns),
    names: parts.flatMap(({ names }) => names),
    about: { description: `${width} ready-made values`, readyMade: true },
    table: () => table,
    width: width + parts.length,
    distinct: levels.length,
    measured: gather(['unknown', levels], [], () => levels.map(() => NaN)),
  };
}

/** The user's own text or audio features. Training draws come from the levels that were supplied. */
function readyVectors(modality: 'text' | 'audio', clean: number): Features {
  return {
    name: `ready-made ${modality}`,
    modality,
    isChosen: ({ corpus }) => Boolean(corpus.vectors[modality]),
    jobs: [],
    plan(survey, grid, { seed }) {
      const levels = grid[AXIS_OF[modality]];
      const given = survey.corpus.vectors[modality]!;
      const noisy = [...given.keys()].filter((level) => level !== clean).sort((a, b) => a - b);
      const levelAt = (place: number): number => noisy[Math.floor(place * noisy.length)] ?? clean;
      const drawsOf = (recording: string): number[] =>
        recordingDraws(drawStream(seed, modality, recording), clean, levelAt);
      return readyInputs(survey, {
        name: [modality, noisy, seed],
        supplied: [clean, ...noisy].map((level) => given.get(level)),
        parts: [given.get(clean)!],
        partNames: [modality],
        levels,
        levelsOf: (recording) => variantLevels(clean, drawsOf(recording), levels),
        partsAt: (level) => [given.get(level)],
      });
    },
  };
}

export const readyText = readyVectors('text', 0);
export const readyAudio = readyVectors('audio', Infinity);
