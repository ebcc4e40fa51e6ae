import { hash } from 'node:crypto';
import type { Vectors } from '@noisegrid/corpus';
import { denseTable, fillRows } from '@noisegrid/features';
import type { FaceLevel } from '@noisegrid/noise';
import { drawLevels, FIRST_LEVEL } from '../jobs/draws.ts';
import { faceVariants } from '../jobs/faces.ts';
import { keyOf } from '../run/store.ts';
import { gather } from '../run/task.ts';
import type { Inputs } from './inputs.ts';
import type { Survey } from './survey.ts';

/** `variantsOf` gives an utterance's level in each variant, and `sourcesAt` where each part comes from at a level, or nothing if it is lost. */
function readyMade<Level>(
  { corpus, order }: Survey,
  all: (Vectors | undefined)[],
  kinds: Vectors[],
  levels: Level[],
  name: unknown,
  variantsOf: (id: string) => Level[],
  sourcesAt: (level: Level) => (Vectors | undefined)[],
): Inputs {
  const parts = kinds.map(({ width }) => width);
  const key = keyOf(
    name,
    order,
    all.map((each) => each && hash('sha256', new Uint8Array(each.values.buffer))),
  );
  const [variants, width] = [FIRST_LEVEL + levels.length, parts.reduce((a, b) => a + b)];
  const table = gather([key, levels], [], () => {
    const levelsOf = (utterance: number): Level[] => variantsOf(corpus.utterances[utterance]!.id);
    const own = denseTable(corpus.utterances.length, variants, parts, [], levelsOf);
    for (const utterance of corpus.utterances.keys()) {
      let offset = 0;
      for (const level of new Set(levelsOf(utterance))) {
        for (const [part, source] of sourcesAt(level).entries()) {
          const size = parts[part]!;
          if (source)
            fillRows(
              own,
              utterance,
              source.values.subarray(utterance * size, (utterance + 1) * size),
              offset,
            );
          offset += size;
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
  return readyMade(
    survey,
    [faces.speaker, faces.listener],
    roles.map((role) => faces[role]!),
    levels,
    ['face', seed],
    (id) => faceVariants(id, levels, seed),
    (level) => roles.map((role) => (level[role] ? faces[role] : undefined)),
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
  return readyMade(
    survey,
    [clean, ...noisy].map((level) => given.get(level)),
    [given.get(clean)!],
    levels,
    [modality, noisy, seed],
    (id) => [
      clean,
      ...drawLevels(seed, modality, id, clean, (random) => random.pick(noisy) ?? clean),
      ...levels,
    ],
    (level) => [given.get(level)],
  );
}
