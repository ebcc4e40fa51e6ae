import type { Random } from './random.ts';
import { countWords, everyUse } from './word-counts.ts';
import type { Editor, Sentence } from './word-noise.ts';

const ACTIONS = ['substitute', 'delete', 'insert'];

/** One of `words` that is not the `unwanted`, if there is any. */
function pickOther(words: string[], unwanted: string, random: Random): string | undefined {
  let others = 0;
  for (const word of words) if (word !== unwanted) others++;
  if (others === 0) return undefined;
  let left = random.below(others);
  return words.find((word) => word !== unwanted && left-- === 0);
}

/**
 * The paper's edits: substitute, delete or insert with equal chance, using the utterance's own words.
 * Where it has no other word to substitute, one is drawn from `corpus`.
 */
export function paperEdits(corpus: Sentence[]): Editor {
  const everyWord = everyUse(countWords(corpus.map(({ words }) => words)));
  const start: Editor['start'] = ({ words: reference }, random) => {
    const words = [...reference];
    function edit(): void {
      const action = words.length === 0 ? 'insert' : random.pick(ACTIONS);
      if (action === 'insert') words.splice(random.below(words.length + 1), 0, random.pick(reference));
      else if (action === 'delete') words.splice(random.below(words.length), 1);
      else {
        const place = random.below(words.length);
        words[place] = pickOther(reference, words[place]!, random) ?? random.pick(everyWord);
      }
    }
    return { edit, words: () => words.slice() };
  };
  return { start };
}
