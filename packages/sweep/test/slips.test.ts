import { encodeWav } from '@noisegrid/corpus';
import { Random } from '@noisegrid/noise';
import { expect, test } from 'vitest';
import { joined, openFace, silence, tone } from '../../../fixtures/files.ts';
import { plan, talk } from './corpora.ts';

const changed = (changes, rows = talk()) => rows.map((row, at) => ({ ...row, ...changes(row, at) }));

/** Rows whose sentences are long and all different. */
function meetings() {
  const random = new Random('meetings');
  const sentence = () =>
    Array.from(
      { length: 8 },
      () => `w${'abcdefghij'[random.below(10)]}${'klmnopqrst'[random.below(10)]}`,
    ).join(' ');
  return changed(() => ({ text: sentence() }));
}

const copiesOf = (rows, group, text = (same) => same) =>
  rows.map((row) => ({ ...row, id: `${row.id}-copy`, group, text: text(row.text) }));
const inGroup = (rows, name) => rows.filter(({ group }) => group === name);

test.each([
  ['-', /row 9: the label "-" looks like a placeholder/],
  ['na', /row 9: the label "na" looks like a placeholder/],
  ['#REF!', /row 9: the label "#ref!" looks like a placeholder/],
  ['conflcit', /row 9: the label "conflcit" is on 1 of the 5 rows.*nearest class is "conflict"/],
  ['con-flict', /row 9: the label "con-flict" differs from "conflict"/],
])('one label %s stops the sweep at its row', async (label, message) => {
  await expect(plan(changed((_, at) => (at === 7 ? { label } : {})))).rejects.toThrow(message);
});

test('a placeholder on many rows stops too, until it is merged; "-" as the other of two classes does not', async () => {
  const rows = changed((_, at) => (at % 7 === 0 ? { label: '-' } : {}));
  await expect(plan(rows)).rejects.toThrow(
    /row 2: the label "-" .* \(also row 9; row 16; row 23; row 30; 30 more\)/,
  );
  expect((await plan(rows, { corpus: { labels: { merge: { '-': 'other' } } } })).design.classes).toEqual([
    'conflict',
    'other',
  ]);
  const binary = changed(({ label }) => ({ label: label.replace('other', '-') }));
  expect((await plan(binary)).design.classes).toEqual(['-', 'conflict']);
});

test('a class that only one group has cannot be scored', async () => {
  const rows = changed(({ group }, at) => (group === 'g0' && at < 100 ? { label: 'joke' } : {}));
  await expect(plan(rows)).rejects.toThrow(/"joke" is in only one group/);
});

test.each([
  ['G 01', /row 9: the group "g 01" differs from "g1"/],
  ['g_1', /row 9: the group "g_1" differs from "g1"/],
  ['NA', /row 9: the group "na" looks like a placeholder/],
  ['?', /row 9: the group "\?" looks like a placeholder/],
])('a group %s stops the sweep at its row', async (group, message) => {
  await expect(plan(changed((_, at) => (at === 7 ? { group } : {})))).rejects.toThrow(message);
});

test.each([
  ['a whole group', (rows) => copiesOf(inGroup(rows, 'g1'), 'g7')],
  ['some rows', (rows) => copiesOf(inGroup(rows, 'g1').slice(0, 8), 'g2')],
  [
    'a group, shuffled and lightly edited',
    (rows) => new Random(1).shuffle(copiesOf(inGroup(rows, 'g1'), 'g7', (text) => `Um ${text}.`)),
  ],
])('%s repeated under another group stops the sweep', async (_, copy) => {
  const rows = meetings();
  await expect(plan([...rows, ...copy(rows)])).rejects.toThrow(
    /row \d+: it repeats .*table.csv, row \d+: the groups "g\d" and "g\d" hold the same talk/,
  );
});

test('rows repeated here and there stop the sweep too', async () => {
  const rows = meetings();
  const copies = rows.slice(0, 12).map((row, at) => copiesOf([row], `g${(at + 1 + (at > 5)) % 6}`)[0]);
  await expect(plan([...rows, ...copies])).rejects.toThrow(
    /row 242: it repeats .*row 2: at least 12 long rows/,
  );
});

test('a copy of short lines shows by their order, and a script can be declared', async () => {
  const rows = [...talk(), ...copiesOf(inGroup(talk(), 'g1'), 'g7')];
  await expect(plan(rows)).rejects.toThrow(/"g7" and "g1" hold the same talk/);
  expect((await plan(rows, { folds: { scripted: true } })).design.groupNames).toHaveLength(7);
});

test('short answers and prompts that everyone reads are no copies', async () => {
  const lines = ['yeah', 'the cats are sleeping by the fire', 'the birds are singing on the roof'];
  expect(
    (await plan(changed((_, at) => ({ text: lines[Math.floor(at / 6) % 3] })))).design.groupNames,
  ).toHaveLength(6);
});

test('a filter value that no row has stops, with the nearest', async () => {
  await expect(plan(talk(), { corpus: { where: { group: { not: ['g1', 'g22'] } } } })).rejects.toThrow(
    /names "g22", but no row has that group. The nearest is "g2"/,
  );
});

const timed = (time, media) =>
  changed((_, at) => ({ start: time(2 * at), end: time(2 * at + 1.5), ...media }), talk(30));

test.each([
  ['milliseconds', (seconds) => 1000 * seconds],
  ['fractions of a day', (seconds) => (seconds / 86_400).toFixed(9)],
  ['m.ss', (seconds) => `${Math.floor(seconds / 60)}.${String(Math.round(seconds % 60)).padStart(2, '0')}`],
])('times in %s stop the sweep, with faces or with audio', async (unit, time) => {
  const files = { 'f.csv': openFace(600, () => [{}]), 'a.wav': encodeWav(joined(tone(1), silence(59))) };
  for (const media of [{ openface: 'f.csv' }, { audio: 'a.wav' }]) {
    const { problems } = await plan(timed(time, media), {}, files).catch((error) => error);
    expect(problems.map(({ cause }) => cause)).toEqual([expect.stringContaining(unit)]);
  }
});

test('an OpenFace file that lacks a column of the others stops the sweep', async () => {
  const rows = changed((_, at) => ({ openface: at % 6 ? 'full.csv' : 'thin.csv' }), timed(Number));
  const thin = openFace(600, () => [{}]);
  const full = thin.replace('AU04_r', 'AU04_r, AU12_r').replaceAll(/(?<=\d)\n/g, ', 2\n');
  await expect(plan(rows, {}, { 'full.csv': full, 'thin.csv': thin })).rejects.toThrow(
    /thin.csv: it lacks the columns "AU12_r", which other files have/,
  );
});
