import { InputError } from '../problems.ts';
import type { Annotation, Tier } from './tier.ts';

// Praat's long and short forms hold the same strings and numbers; the long one only adds names and [indices].
const TOKEN = /"((?:[^"]|"")*)"|\[[^\]\n]*\]|![^\n]*|(?<![\w.])(-?\d+\.?\d*(?:e[-+]?\d+)?)|\n/gi;

/** The tiers of a Praat TextGrid in either text form. A point is an annotation of no length. */
export function parseTextGrid(file: string, text: string): Tier[] {
  const tokens = text.matchAll(TOKEN);
  let row = 1;
  const fail = (cause: string): never => {
    throw new InputError({ file, row, cause, fix: 'Open it in Praat and save it again as a text file.' });
  };
  const next = (): string | number | undefined => {
    for (let token = tokens.next(); !token.done; token = tokens.next()) {
      const [whole, string, number] = token.value;
      row += whole.split('\n').length - 1;
      if (string !== undefined) return string.replaceAll('""', '"');
      if (number !== undefined) return Number(number);
    }
    return undefined;
  };
  const read = <T>(type: 'string' | 'number'): T => {
    const value = next();
    if (value === undefined) fail('the TextGrid ends too soon.');
    return typeof value === type
      ? (value as T)
      : fail(`the TextGrid has ${JSON.stringify(value)} where a ${type} belongs.`);
  };
  const span = (): Annotation['span'] => ({ start: read('number'), end: read('number') });

  if (!String(next()).startsWith('ooTextFile') || next() !== 'TextGrid')
    fail('it is not a TextGrid text file.');
  span();
  const tiers: Tier[] = [];
  for (let left = read<number>('number'); left > 0; left--) {
    const kind = read<string>('string');
    if (kind !== 'IntervalTier' && kind !== 'TextTier') fail(`"${kind}" is no kind of tier.`);
    const name = read<string>('string');
    span();
    const annotations: Annotation[] = [];
    for (let count = read<number>('number'); count > 0; count--) {
      const start = read<number>('number');
      const end = kind === 'TextTier' ? start : read<number>('number');
      annotations.push({ span: { start, end }, text: read('string'), row });
    }
    tiers.push({ name, speaker: name, coded: kind === 'TextTier', annotations });
  }
  if (next() !== undefined) fail('the TextGrid holds more than its sizes say.');
  return tiers;
}
