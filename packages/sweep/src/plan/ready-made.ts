import { hash } from 'node:crypto';
import type { Vectors } from '@noisegrid/corpus';
import { denseTable } from '@noisegrid/features';
import type { FaceLevel } from '@noisegrid/noise';
import { drawLevels, FIRST_LEVEL } from '../jobs/draws.ts';
import { faceVariants } from '../jobs/faces.ts';
import { keyOf } from '../run/store.ts';
import { gather } from '../run/task.ts';
import type { Inputs } from './inputs.ts';
import type { Survey } from './survey.ts';

/** `choose` gives, for each variant of an utterance, where each part comes from, or nothing if it is lost. */
function readyMade(
  { corpus, order }: Survey,
  all: (Vectors | undefined)[],
  kinds: Vectors[],
  levels: unknown[],
  name: unknown,
  choose: (id: string) => (Vectors | undefined)[][],
): Inputs {
  const parts = kinds.map(({ width }) => width);
  const key = keyOf(
    name,
    order,
    all.map((each) => each && hash('sha256', new Uint8Array(each.values.buffer))),
  );
  const [variants, width] = [FIRST_LEVEL + levels.length, parts.reduce((a, b) => a + b)];
  const table = gather([key, levels], [], () => {
    const own = denseTable(corpus.utterances.length, variants, parts);
    for (const [utterance, { id }] of corpus.utterances.entries()) {
      for (const [variant, sources] of choose(id).entries()) {
        let at = (utterance * variants + variant) * width;
        for (const [part, size] of parts.entries()) {
          if (sources[part])
            own.rows.values.set(sources[part].values.subarray(utterance * size, (utterance + 1) * size), at);
          at += size;
        }
      }
    }
    return own;
  });
  return {
    key,
    names: kinds.flatMap(({ names }) => names),
    about: { description: `${width} ready-made values`, readyMade: true },
    table: () => table,
    width: width + parts.length,
    distinct: levels.length,
    measured: gather(['unknown', levels], [], () => levels.map(() => NaN)),
  };
}

/** The user's own face features, kept or lost whole. */
export function readyFaces(survey: Survey, levels: FaceLevel[], seed: number): Inputs {
  const { faces } = survey.corpus;
  const roles = (['speaker', 'listener'] as const).filter((role) => faces[role]);
  const choose = (id: string): (Vectors | undefined)[][] =>
    faceVariants(id, levels, seed).map((level) =>
      roles.map((role) => (level[role] ? faces[role] : undefined)),
    );
  return readyMade(
    survey,
    [faces.speaker, faces.listener],
    roles.map((role) => faces[role]!),
    levels,
    ['face', seed],
    choose,
  );
}

/** The user's own text or audio features. Training draws come from the levels that were supplied. */
export function readyVectors(
  survey: Survey,
  modality: 'text' | 'audio',
  levels: number[],
  seed: number,
): Inputs {
  const given = survey.corpus.vectors[modality]!;
  const clean = modality === 'text' ? 0 : Infinity;
  const noisy = [...given.keys()].filter((level) => level !== clean).sort((a, b) => a - b);
  const choose = (id: string): Vectors[][] =>
    [clean, ...drawLevels(seed, modality, id, clean, (random) => random.pick(noisy) ?? clean), ...levels].map(
      (level) => [given.get(level)!],
    );
  return readyMade(
    survey,
    [clean, ...noisy].map((level) => given.get(level)),
    [given.get(clean)!],
    levels,
    [modality, noisy, seed],
    choose,
  );
}
