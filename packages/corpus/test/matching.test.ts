import fc from 'fast-check';
import { expect, test } from 'vitest';
import { normaliser } from '../src/index.ts';
import { matchWords } from '../src/matching/match.ts';
import { RESPELLINGS } from './respellings.ts';

const normalise = normaliser({});
const timed = ([start, end, text, speaker]) => ({ span: { start, end }, text, speaker });

function match(utterances, cues) {
  const { texts, strays } = matchWords(cues.map(timed), utterances.map(timed), normalise);
  return { texts: [...texts.values()], strays };
}

const TALK = [
  [8, 10, 'pick the green one', 'ana'],
  [10.5, 12, 'not that', 'ben'],
  [25, 27, 'we need twelve', 'ana'],
];

test.each([
  [
    'segments that start in the silence before',
    [
      [0, 10, 'Pick the green one.'],
      [10, 12, 'Not that.'],
      [12, 27, 'We need 12.'],
    ],
    ['Pick the green one.', 'Not that.', 'We need 12.'],
  ],
  [
    'wrong words, which take the place of the missed ones',
    [[0, 30, 'lick the green won knot hat we need shelves']],
    ['lick the green won', 'knot hat', 'we need shelves'],
  ],
  [
    'words invented in the silence of a segment, which count',
    [[0, 10, 'thanks for watching pick the green one']],
    ['thanks for watching pick the green one', '', ''],
  ],
  [
    'right words at the wrong time, which stay there',
    [
      [8, 10, 'we need twelve'],
      [25, 27, 'pick the green one'],
    ],
    ['we need twelve', '', 'pick the green one'],
  ],
  [
    'a tag of several words, which stays whole',
    [[8, 12, 'pick the green (door creaks) that']],
    [expect.toSatisfy((text) => !/\([^)]*$/.test(text)), expect.stringMatching(/that$/), ''],
  ],
  [
    "each speaker's own captions, which overlap",
    [
      [8, 27, 'pick the green one we need twelve', 'Speaker 1'],
      [10, 12, 'not that', 'Speaker 2'],
    ],
    ['pick the green one', 'not that', 'we need twelve'],
  ],
])('a recogniser is matched with %s', (_, cues, texts) => {
  expect(match(TALK, cues)).toEqual({ texts, strays: 0 });
});

test('words in the wrong order within a segment are not put right', () => {
  const { texts } = match(TALK, [[0, 30, 'we need twelve not that pick the green one']]);
  expect(texts.join(' ').trim()).toBe('we need twelve not that pick the green one');
});

test('only words whose segment reaches no utterance are strays', () => {
  expect(match(TALK, [[15, 20, 'Thank you. [MUSIC]']])).toEqual({ texts: ['', '', ''], strays: 2 });
});

test('utterances with no text get words by time', () => {
  expect(
    match(
      [
        [0, 2],
        [2, 4],
      ],
      [[0, 4, 'a b c d']],
    ).texts,
  ).toEqual(['a b', 'c d']);
});

const word = fc.constantFrom('yeah', 'the', 'one', 'no', 'put', 'it', 'there').map((text) => [text]);
const turn = fc.record({
  pause: fc.constantFrom(-1.5, -0.4, 0, 0.3, 4, 40),
  pace: fc.constantFrom(0.2, 0.3, 0.7),
  terms: fc.array(fc.oneof(word, word, fc.constantFrom(...RESPELLINGS)), { minLength: 1, maxLength: 6 }),
  spelling: fc.nat(),
});

/** Utterances, and their terms as a perfect recogniser would spell and time them. */
function speak(turns) {
  const utterances = [];
  const terms = [];
  let clock = 2;
  for (const { pause, pace, terms: spellings, spelling } of turns) {
    const start = Math.max(0, clock + pause);
    // Two numbers in a row could be read as one.
    const forms = spellings.flatMap((term) => (term.length > 1 ? [term, ['then']] : [term]));
    clock = start + forms.length * pace;
    utterances.push([start, clock, forms.map(([usual]) => usual).join(' ')]);
    for (const [place, term] of forms.entries())
      terms.push({ turnStart: start, start: start + place * pace, pace, text: term[spelling % term.length] });
  }
  return { utterances, terms };
}

function segment(terms, lengths, lead) {
  const cues = [];
  for (let first = 0; first < terms.length;) {
    const part = terms.slice(first, first + lengths[cues.length % lengths.length]);
    const start = Math.min(...terms.slice(first).map((term) => term.start));
    const previousEnd = Math.min(start, cues.at(-1)?.[1] ?? 0);
    const end = Math.max(...part.map((term) => term.start + term.pace));
    cues.push([lead ? previousEnd : start, end, part.map(({ text }) => text).join(' ')]);
    first += part.length;
  }
  return cues;
}

const conversation = fc.record({
  turns: fc.array(turn, { minLength: 1, maxLength: 10 }),
  lengths: fc.array(fc.integer({ min: 1, max: 30 }), { minLength: 1 }),
  lead: fc.boolean(),
  order: fc.constantFrom('start', 'turnStart'),
});

test('a perfect recogniser has no errors, whatever its segments, spellings and order of overlapping talk', () => {
  fc.assert(
    fc.property(conversation, ({ turns, lengths, lead, order }) => {
      const { utterances, terms } = speak(turns);
      terms.sort((a, b) => a[order] - b[order]);
      const { texts } = match(utterances, segment(terms, lengths, lead));
      expect(texts.map(normalise.heard)).toEqual(utterances.map(([, , text]) => normalise.said(text)));
    }),
  );
});

test('every word of a bad recogniser is counted once, in an utterance that its segment reaches', () => {
  fc.assert(
    fc.property(conversation, ({ turns, lengths, lead }) => {
      const { utterances, terms } = speak(turns);
      terms.sort((a, b) => a.start - b.start);
      const misheard = terms.map((term, place) => ({ ...term, text: place % 3 ? `w${place}` : 'yeah' }));
      const cues = segment(misheard, lengths, lead);
      const heard = match(utterances, cues).texts.map(normalise.heard);
      expect(heard.flat().sort()).toEqual(misheard.map(({ text }) => text).sort());
      for (const [place, [start, end]] of utterances.entries()) {
        const reached = cues.filter((cue) => cue[0] <= end + 1.001 && cue[1] >= start - 1.001);
        expect(reached.flatMap((cue) => cue[2].split(' '))).toEqual(expect.arrayContaining(heard[place]));
      }
    }),
  );
});
