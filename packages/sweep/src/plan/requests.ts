import { canonical, InputError, quoteSome } from '@noisegrid/corpus';
import { AXES, type Position } from '@noisegrid/metrics';
import { faceName, parseGrid, type Grid } from '../study/grid.ts';
import type { Study } from '../study/load.ts';
import type { Survey } from './survey.ts';

/** A way to split the scores, such as by dialect. */
export interface Split {
  name: string;
  valueOf: (utterance: number) => string;
}

const MAX_SPLIT_VALUES = 100;
const MAX_PREDICTED_CELLS = 100;

/** The study's `by` columns. */
export function splitsOf({ study, corpus: { utterances, sources } }: Survey): Split[] {
  return (study.by ?? []).map(canonical).map((name) => {
    const values = utterances.map((each) => (name === 'group' || name === 'speaker' || name === 'recording' ? each[name] : each.cells[name]));
    const distinct = new Set(values.map((value) => canonical(value ?? '')));
    if (values.every((value) => value === undefined)) {
      throw new InputError({ file: sources[0], cause: `there is no column "${name}" to split the scores by.`, fix: `The columns are ${quoteSome(Object.keys(utterances[0]!.cells), 20)}.` });
    }
    if (distinct.size > MAX_SPLIT_VALUES || ['text', 'asr', canonical(String(study.corpus.columns?.text as string))].includes(name)) {
      throw new InputError({ file: sources[0], cause: `scores cannot be split by "${name}", which has ${distinct.size} values.`, fix: `Choose a column of up to ${MAX_SPLIT_VALUES} categories.` });
    }
    return { name, valueOf: (at) => canonical(values[at] ?? '') };
  });
}

/** The cells whose predictions the study asks for. */
export function chosenCells({ predictions = [] }: Study, grid: Grid): Position[] {
  const cells = predictions.flatMap((request) => {
    const asked = parseGrid({ wer: 0, snr: 'clean', face: 'both', ...request });
    const [wers, snrs, faces] = AXES.map((axis) => {
      const nameOf = (level: Grid[typeof axis][number]): string => (typeof level === 'number' ? String(level) : faceName(level));
      if (request[axis] === undefined || grid[axis].length === 0) return [0];
      return asked[axis].map(nameOf).map((name) => {
        const place = grid[axis].map(nameOf).indexOf(name);
        if (place < 0) throw new InputError({ cause: `Predictions are asked for at ${axis} ${name}, which is not on the grid.`, fix: 'Add that level, or choose another.' });
        return place;
      });
    });
    return wers!.flatMap((wer) => snrs!.flatMap((snr) => faces!.map((face) => ({ wer, snr, face }))));
  });
  if (cells.length <= MAX_PREDICTED_CELLS) return cells;
  throw new InputError({ cause: `Predictions are asked for in ${cells.length} cells; the limit is ${MAX_PREDICTED_CELLS}.`, fix: 'Choose fewer.' });
}
