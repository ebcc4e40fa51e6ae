import { countWords, everyUse } from './word-counts.ts';
import type { Editor, Sentence } from './word-noise.ts';

/**
 * The paper's edits: substitute, delete or insert with equal chance, using the utterance's own words.
 * Where it has no other word to substitute, one is drawn from `corpus`.
 */
export function paperEdits(corpus: Sentence[]): Editor {
  const everyWord = everyUse(countWords(corpus.map(({ words }) => words)));
  const start: Editor['start'] = ({ words: reference }, random) => {
    const words = [...reference];
    function edit(): void {
      const action = words.length === 0 ? 'insert' : random.pick(['substitute', 'delete', 'insert']);
      if (action === 'insert') words.splice(random.below(words.length + 1), 0, random.pick(reference));
      else if (action === 'delete') words.splice(random.below(words.length), 1);
      else {
        const place = random.below(words.length);
        const others = reference.filter((word) => word !== words[place]);
        words[place] = random.pick(others.length > 0 ? others : everyWord);
      }
    }
    return { edit, words: () => [...words] };
  };
  return { start };
}
