import { splitWords } from '@noisegrid/corpus';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cases, reference } from '../../../fixtures/files.ts';
import {
  addWordErrors,
  align,
  countWordErrors,
  editDistance,
  learnedEdits,
  loadPronunciations,
  paperEdits,
  poolWordErrors,
  Random,
  SentenceBook,
  soundAlikeEdits,
  textsOf,
  wordErrorRate,
  wordsAt,
} from '../src/index.ts';

const words = fc.array(fc.constantFrom('we', 'put', 'the', 'loop', 'here'), { maxLength: 8 });
const corpus = fc
  .array(words, { minLength: 10, maxLength: 40 })
  .map((all) => [...all, ['no', 'wait']].map((own, at) => ({ id: `u${at}`, words: own })));
const levels = fc
  .uniqueArray(fc.integer({ min: 0, max: 100 }), { minLength: 1, maxLength: 8 })
  .map((all) => all.sort((a, b) => a - b).map((n) => n / 100));
const rateOf = (pairs) =>
  wordErrorRate(poolWordErrors(pairs.map(([said, heard]) => countWordErrors(said, heard))));
const corrupt = (sentences, own, seed = 1) =>
  addWordErrors(sentences, own, paperEdits(sentences), { seed: [seed] });

test("WER equals jiwer's, for each pair and pooled, and is never clamped", () => {
  const { pairs, pooled } = reference('wer');
  const split = pairs.map((pair) => [splitWords(pair.reference), splitWords(pair.hypothesis)]);
  expect(split.map((pair) => rateOf([pair]))).toEqual(pairs.map(({ wer }) => wer));
  expect(split.slice(0, 3).map((pair) => rateOf([pair]))).toEqual([0, 2, 1]);
  expect(rateOf(split)).toBeCloseTo(pooled, 12);
  expect(
    rateOf([
      [['i'], ['i', 'am']],
      [
        ['am', 'i', 'good'],
        ['i', 'good'],
      ],
    ]),
  ).toBe(0.5);
});

test('word errors are an edit distance', () => {
  fc.assert(
    fc.property(words, words, words, (a, b, c) => {
      const distance = editDistance(a, b);
      expect(distance === 0).toBe(a.join() === b.join());
      expect(editDistance(b, a)).toBe(distance);
      expect(editDistance(a, c)).toBeLessThanOrEqual(distance + editDistance(b, c));
      const { substitutions, deletions, insertions } = countWordErrors(a, b);
      expect([substitutions + deletions + insertions, insertions - deletions]).toEqual([
        distance,
        b.length - a.length,
      ]);
      expect(['said', 'heard'].map((side) => align(a, b).flatMap((pair) => pair[side] ?? []))).toEqual([
        a,
        b,
      ]);
    }),
  );
});

test('the distance of sequences longer than one block of bits is that of their alignment', () => {
  const long = fc.array(fc.constantFrom('a', 'b', 'c'), { maxLength: 130, size: 'max' });
  fc.assert(
    fc.property(long, long, (a, b) => {
      expect(editDistance(a, b)).toBe(align(a, b).filter(({ said, heard }) => said !== heard).length);
    }),
  );
});

test('a book gives equal sentences one number, and a copy of it keeps the numbers', () => {
  fc.assert(
    fc.property(fc.array(words), (sentences) => {
      const book = new SentenceBook();
      const numbers = sentences.map((sentence) => book.numberOf(sentence));
      const texts = sentences.map((sentence) => sentence.join(' '));
      expect(textsOf(book.list())).toEqual([...new Set(texts)]);
      const copy = new SentenceBook(book.list());
      expect(sentences.toReversed().map((sentence) => copy.numberOf(sentence))).toEqual(numbers.toReversed());
    }),
  );
});

test('the dictionary, read as text, has every entry of its module', async () => {
  const { dictionary } = await import('cmu-pronouncing-dictionary');
  const read = await loadPronunciations([{ id: 'all', words: Object.keys(dictionary) }]);
  const misread = Object.entries(dictionary).filter(
    ([word, sounds]) => read.get(word)?.join(' ') !== sounds.replaceAll(/\d| #.*/g, ''),
  );
  expect(misread).toEqual([]);
});

test('measured WER is the asked WER to within one edit, and level 0 changes nothing', () => {
  fc.assert(
    fc.property(corpus, levels, fc.nat(), (sentences, own, seed) => {
      const asked = [0, ...own.filter(Boolean)];
      const noise = corrupt(sentences, asked, seed);
      const { measured } = noise;
      const total = sentences.flatMap((each) => each.words).length;
      expect(wordsAt(noise, 0)).toEqual(sentences.map((each) => each.words));
      for (const [level, wer] of asked.entries()) {
        expect(rateOf(wordsAt(noise, level).map((heard, row) => [sentences[row].words, heard]))).toBe(
          measured[level],
        );
        expect(Math.round(measured[level] * total)).toBe(Math.ceil(wer * total - 1e-9) + 0);
      }
    }),
  );
});

test("levels are nested: each has a prefix of the next one's edits", () => {
  const numbered = ({ words }) => {
    let edited = words;
    return { edit: () => (edited = [...edited, `edit${edited.length}`]), words: () => edited };
  };
  fc.assert(
    fc.property(corpus, levels, (sentences, own) => {
      const noise = addWordErrors(sentences, own, { start: numbered }, { seed: [1] });
      for (let level = 1; level < own.length; level++) {
        const before = wordsAt(noise, level - 1);
        expect(wordsAt(noise, level).map((heard, row) => heard.slice(0, before[row].length))).toEqual(before);
      }
    }),
  );
});

test('a level depends neither on the other levels nor on the order of the rows', () => {
  fc.assert(
    fc.property(corpus, levels, (sentences, own) => {
      const together = wordsAt(corrupt(sentences, own), own.length - 1);
      expect(wordsAt(corrupt(sentences.toReversed(), own.slice(-1)), 0).reverse()).toEqual(together);
    }),
  );
});

test.each([1, 3])(
  '1,000 utterances of %i words at WER 0.1 measure 0.10, with every kind of edit',
  (length) => {
    const random = new Random('words');
    const sentences = Array.from({ length: 1000 }, (_, at) => ({
      id: `u${at}`,
      words: Array.from({ length }, () => `w${random.below(50)}`),
    }));
    const errors = poolWordErrors(
      wordsAt(corrupt(sentences, [0.1]), 0).map((heard, row) => countWordErrors(sentences[row].words, heard)),
    );
    expect(wordErrorRate(errors)).toBe(0.1);
    expect(Math.min(errors.substitutions, errors.deletions, errors.insertions)).toBeGreaterThan(
      0.02 * errors.words,
    );
  },
);

test('seeded streams are pinned, and differ for near seeds', () => {
  expect([1, 2].map((seed) => new Random(seed, 'test').below(1e6))).toMatchInlineSnapshot(`
    [
      534811,
      413274,
    ]
  `);
});

const LINES = ['the cat sat there', 'their hat is red', 'read that to me', 'two or three', 'zxqv zxqw'];
const spoken = Array.from({ length: 200 }, (_, at) => ({
  id: `u${at}`,
  words: LINES[at % LINES.length].split(' '),
}));
const taught = spoken.map(({ words: said }, at) => ({
  said,
  heard: said.map((word) =>
    word === 'cat' && at % 2 ? 'dog' : word === 'two' && at % 50 === 3 ? 'ten' : word,
  ),
}));
const EDITORS = {
  'sound-alike': soundAlikeEdits(spoken, await loadPronunciations(spoken)),
  learned: learnedEdits(taught),
};

function substitutesOf(word, editor, level) {
  return wordsAt(addWordErrors(spoken, [level], editor, { seed: [1] }), 0)
    .flatMap((heard, row) => align(spoken[row].words, heard))
    .flatMap(({ said, heard }) => (said === word && heard !== word ? (heard ?? []) : []));
}

test.each(Object.keys(EDITORS))(
  '%s errors are calibrated up to WER 1, and a level does not depend on the others',
  (kind) => {
    fc.assert(
      fc.property(levels, (own) => {
        const noise = addWordErrors(spoken, [...own, 1], EDITORS[kind], { seed: [1] });
        expect(noise.measured).toEqual([...own, 1].map((level) => expect.closeTo(level, 2)));
        expect(wordsAt(addWordErrors(spoken, own.slice(0, 1), EDITORS[kind], { seed: [1] }), 0)).toEqual(
          wordsAt(noise, 0),
        );
      }),
      cases(10),
    );
  },
);

test('sound-alike substitutes go by sound, or by spelling for unknown words', () => {
  const commonest = (all) =>
    all.toSorted(
      (a, b) => all.filter((word) => word === b).length - all.filter((word) => word === a).length,
    )[0];
  expect(
    ['there', 'red', 'zxqv'].map((word) => commonest(substitutesOf(word, EDITORS['sound-alike'], 0.5))),
  ).toEqual(['their', 'read', 'zxqw']);
});

test('learned errors fall on the words that the recogniser gets wrong, and copy what it hears', () => {
  const substitutes = substitutesOf('cat', EDITORS.learned, 0.03);
  expect(substitutes.length).toBeGreaterThan(12);
  expect(new Set(substitutes)).toEqual(new Set(['dog']));
  expect(() => learnedEdits([{ said: ['a'], heard: ['a'] }])).toThrow(/no recognition errors/);
});
