import type { Editor, Sentence } from './word-noise.ts';

/**
 * The paper's edits: substitute, delete or insert with equal chance, using the utterance's own words.
 * Where it has no other word to substitute, one is drawn from `corpus`.
 */
export function paperEdits(corpus: Sentence[]): Editor {
  const everyWord = corpus.flatMap(({ words }) => words).sort();
  const start: Editor['start'] = (reference, random) => {
    let words = reference;
    return () => {
      const action = words.length === 0 ? 'insert' : random.pick(['substitute', 'delete', 'insert']);
      if (action === 'insert')
        return (words = words.toSpliced(random.below(words.length + 1), 0, random.pick(reference)));
      const at = random.below(words.length);
      if (action === 'delete') return (words = words.toSpliced(at, 1));
      const others = reference.filter((word) => word !== words[at]);
      return (words = words.with(at, random.pick(others.length > 0 ? others : everyWord)));
    };
  };
  return { start };
}
