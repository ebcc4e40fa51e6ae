import { existsSync } from 'node:fs';
import { canonical, InputError, parseNumber, quoteSome, readTable } from '@noisegrid/corpus';

/** How far from 1 a row's sum may be, so that probabilities may be rounded. */
const SUM_TOLERANCE = 0.02;

export interface ExpectedOutput {
  /** The ids run from 1 to this. */
  count: number;
  classes: string[];
  /** The classes that must have a column. Any other that has none gets 0. */
  required: string[];
}

function refuse(cause: string, fix: string, row?: number): never {
  throw new InputError({ row, cause, fix });
}

/** One row's probabilities, scaled to sum to exactly 1. `cells` follow the classes. */
function probabilitiesIn(cells: string[], classes: string[], row: number): number[] {
  const values = cells.map(parseNumber);
  const wrong = values.findIndex((value) => !Number.isFinite(value) || value < 0);
  if (wrong >= 0) {
    const cause = `the probability of "${classes[wrong]}" is ${quoteSome([cells[wrong]!])}.`;
    refuse(cause, 'Write a number from 0 to 1.', row);
  }
  const sum = values.reduce((a, b) => a + b);
  if (Math.abs(sum - 1) > SUM_TOLERANCE) {
    const cause = `the probabilities sum to ${Number(sum.toPrecision(4))}.`;
    refuse(cause, 'Write probabilities that sum to 1, not scores or logits.', row);
  }
  return values.map((value) => value / sum);
}

/** The class probabilities that a command wrote, in the order of the ids. It stops at the first fault. */
export async function readProbabilities(file: string, expected: ExpectedOutput): Promise<Float32Array> {
  const { count, classes, required } = expected;
  if (!existsSync(file))
    refuse('the command did not write it.', 'Write it to the path in the last argument.');
  const { columns, rows } = await readTable(file, ['id', ...classes.map(canonical)]);
  const absent = ['id', ...required].filter((name) => !columns.includes(canonical(name)));
  if (absent.length > 0)
    refuse(
      `it has no column ${quoteSome(absent)}, only ${quoteSome(columns)}.`,
      'Write the column id, and one for each class.',
    );
  const idColumn = columns.indexOf('id');
  const classColumns = classes.map((name) => columns.indexOf(canonical(name)));

  const probabilities = new Float32Array(count * classes.length);
  const unanswered = new Set(Array.from({ length: count }, (_, place) => place + 1));
  for (const { row, cells } of rows) {
    const given = cells[idColumn] ?? '';
    const id = parseNumber(given);
    if (!unanswered.delete(id)) {
      const isKnown = Number.isInteger(id) && id >= 1 && id <= count;
      const cause = `the id ${quoteSome([given])} ${isKnown ? 'comes twice' : 'is not in test.csv'}.`;
      refuse(cause, 'Write one row for each id of test.csv.', row);
    }
    const classCells = classColumns.map((column) => (column < 0 ? '0' : (cells[column] ?? '')));
    probabilities.set(probabilitiesIn(classCells, classes, row), (id - 1) * classes.length);
  }
  if (unanswered.size > 0)
    refuse(
      `it has no row for the id ${quoteSome([...unanswered].map(String))}.`,
      'Write one row for each id of test.csv.',
    );
  return probabilities;
}
