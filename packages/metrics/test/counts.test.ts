import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CountReader, emptyCounts, packCounts } from '../src/index.ts';

/** Runs of equal counts, some far longer and larger than one byte can tell. */
const counts = fc
  .array(fc.tuple(fc.oneof(fc.nat(3), fc.nat(70_000)), fc.oneof(fc.nat(3), fc.nat(400))), { maxLength: 12 })
  .map((runs) => Uint32Array.from([0, ...runs.flatMap(([count, length]) => Array(length).fill(count))]));
const planeLengths = fc.integer({ min: 1, max: 600 });

test('packed counts unpack to the same, whatever the length of a plane', () => {
  fc.assert(
    fc.property(counts, planeLengths, (all, planeLength) => {
      const unpacked = new Uint32Array(all.length);
      new CountReader(packCounts(all, planeLength)).addTo(unpacked, 0);
      expect(unpacked.join()).toBe(all.join());
    }),
    { numRuns: 40 },
  );
});

test('they can be read in any order', () => {
  fc.assert(
    fc.property(counts, planeLengths, fc.array(fc.nat()), (all, planeLength, numbers) => {
      const reader = new CountReader(packCounts(all, planeLength));
      const places = numbers.map((number) => number % all.length);
      const read = places.map((place) => reader.plane[reader.seek(place)]);
      expect(read).toEqual(places.map((place) => all[place]));
    }),
    { numRuns: 40 },
  );
});

test('a plane that repeats the one before it takes no room', () => {
  const once = packCounts(Uint32Array.of(5, 0, 9), 3);
  const thrice = packCounts(Uint32Array.of(5, 0, 9, 5, 0, 9, 5, 0, 9), 3);
  expect(thrice.changes).toEqual(once.changes);
});

test.each([65_535, 65_536])('counts have room for %i answers in one place', (most) => {
  expect(emptyCounts(1, most).fill(most)[0]).toBe(most);
});
