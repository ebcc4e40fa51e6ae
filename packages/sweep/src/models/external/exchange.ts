import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { canonical, concat, InputError } from '@noisegrid/corpus';
import type { Signal } from '@noisegrid/inputs';
import type { FitRequest, FoldData, ModelSpec, Questions } from '../model.ts';
import { lastWords, runCommand } from './command.ts';
import { batchesOf, distinctInputs, writeInputs, type InputTable } from './input-files.ts';
import { readProbabilities, type ExpectedOutput } from './output-file.ts';

const OUTPUT = 'probabilities.csv';

/** A row for each training utterance in each variant that has an input. */
function trainingTable(
  { fold, labels, groups, speakers }: FoldData,
  questions: Questions,
  variants: number[],
): InputTable {
  const { signals, classes } = questions;
  const speakerOf = new Map(
    speakers.flatMap((spoken, place) => spoken.map((utterance) => [utterance, place + 1])),
  );
  const utterances = [...fold.fit, ...fold.validation];
  const { inputs, places } = distinctInputs(signals, utterances, variants);
  const rows = Array.from(places, (place, row) => {
    const utterance = utterances[Math.floor(row / variants.length)]!;
    const speaker = speakerOf.get(utterance)!;
    return { cells: [classes[labels[utterance]!]!, groups[utterance]! + 1, speaker], place };
  });
  return { columns: ['label', 'group', 'speaker'], inputs, rows: rows.filter(({ place }) => place >= 0) };
}

const testTable = (inputs: Signal[]): InputTable => ({
  columns: ['id'],
  inputs,
  rows: inputs.map((_, place) => ({ cells: [place + 1], place })),
});

/** The folder is gone by the time that a fault is shown, so the file goes by its name and its model's. */
async function readOutput(name: string, folder: string, expected: ExpectedOutput): Promise<Float32Array> {
  try {
    return await readProbabilities(join(folder, OUTPUT), expected);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const problem = error.problems[0]!;
    const fix = problem.fix + (await lastWords(join(folder, 'log')));
    throw new InputError({ ...problem, file: `${OUTPUT} of external.${name}`, fix });
  }
}

/** Lends `work` a new folder that only this user can open. */
async function inNewFolder<T>(parent: string, work: (folder: string) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(resolve(parent, 'noisegrid-')).catch(({ code }: NodeJS.ErrnoException) => {
    const cause = `no temporary folder can be made there (${code}).`;
    throw new InputError({ file: parent, cause, fix: 'Set TMPDIR to a folder that you can write in.' });
  });
  try {
    return await work(folder);
  } finally {
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** Gives a command its files, and returns the class probabilities of the test inputs, in their order. */
export function askCommand(
  { name, external, modalities }: ModelSpec,
  data: FoldData,
  request: FitRequest<unknown>,
  inputs: Signal[],
): Promise<Float32Array> {
  const questions = request.questions!;
  const { signals, classes, signal } = questions;
  if (classes.some((label) => canonical(label) === 'id'))
    throw new InputError({
      cause: `external.${name}: the class "id" has the name of the column of ids.`,
      fix: 'Rename it in corpus.labels.merge.',
    });
  const training = trainingTable(data, questions, external!.trains ? request.variants[modalities[0]!]! : []);
  const taught = new Set(training.rows.map(({ cells }) => cells[0]));
  const required = external!.trains ? classes.filter((label) => taught.has(label)) : classes;

  return inNewFolder(tmpdir(), async (outer) => {
    await writeInputs(join(outer, 'train'), signals, training, signal);
    const answers: Float32Array[] = [];
    for (const batch of batchesOf(inputs, questions.bytesOf)) {
      const answered = await inNewFolder(outer, async (folder) => {
        await writeInputs(join(folder, 'test'), signals, testTable(batch), signal);
        const paths = [join(outer, 'train.csv'), join(folder, 'test.csv'), join(folder, OUTPUT)];
        const log = join(folder, 'log');
        await runCommand({ name, external: external!, paths, log, seed: request.seed[0], signal });
        return readOutput(name, folder, { count: batch.length, classes, required });
      });
      answers.push(answered);
    }
    return concat(answers);
  });
}
