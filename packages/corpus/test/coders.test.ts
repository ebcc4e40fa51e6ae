import { expect, test } from 'vitest';
import { csv, folderWith, reference } from '../../../fixtures/files.ts';
import { describeProblem, loadCorpus } from '../src/index.ts';
import { cohensKappa } from '../src/labels/agreement.ts';
import { elan, textGrid } from './samples.ts';

async function load(files, settings) {
  const corpus = await loadCorpus({ utterances: Object.keys(files)[0], ...settings }, folderWith(files));
  corpus.log.stopOnProblems();
  return {
    ...corpus,
    labels: corpus.utterances.map(({ label }) => label),
    notices: corpus.log.notices.join('\n'),
    stops: corpus.labelProblems.map(describeProblem).join('\n'),
  };
}
const columns = (rows, labels) =>
  load(
    { 'u.csv': csv('mia,noa,oli,text', ...rows.map((row) => `${row},hi`)) },
    { columns: { label: ['mia', 'noa', 'oli'] }, labels },
  );

test.each(reference('kappa').cases)("kappa of %s and %s is scikit-learn's", (first, second, kappa) => {
  expect(cohensKappa(first.split('').map((label, place) => [label, second[place]]))).toBeCloseTo(kappa, 12);
});

const THREE = ['a,a,a', 'a,b,b', 'c,b,', ',b,'];

test('disagreement is left open, with kappa on what both coded and no names in the notices', async () => {
  const { labels, notices, stops } = await columns(THREE);
  expect(labels).toEqual(['a', '', '', 'b']);
  expect(notices).toMatch(
    /0.14 for coder 1 and coder 2, on the 3 .* 1.00 for coder 2 and coder 3, on the 2 /,
  );
  expect(notices).not.toMatch(/mia|noa/);
  expect(stops).toMatch(/row 3: "mia" has "a" and "noa" has "b".*0.14.*labels.disagree/);
});

test.each([
  [{ disagree: 'drop' }, 'ab'],
  [{ disagree: 'majority' }, 'abb'],
  [{ disagree: 'majority', prefer: ['c'] }, 'abcb'],
  [{ disagree: 'first' }, 'aacb'],
  [{ disagree: 'Noa' }, 'abbb'],
  [{ disagree: 'prefer', prefer: ['a', 'b'] }, 'aabb'],
  [{ merge: { a: 'b', c: 'b' } }, 'bbbb'],
])('%j settles it', async (settings, expected) => {
  const { labels, stops } = await columns(THREE, settings);
  expect([labels.join(''), stops]).toEqual([expected, '']);
});

test('a blank is a vote only from a coder who marks events', async () => {
  const labels = { blank: 'other', disagree: 'drop' };
  expect((await columns(['a,a,', 'a,,', ',,'], labels)).labels).toEqual(['a', 'other']);
  expect((await columns(['a,a,', 'a,,', 'other,other,'], labels)).labels).toEqual(['a', 'a', 'other']);
});

test('several codes in a cell need split and prefer, but a name may hold a slash', async () => {
  const rows = ['a,,', 'b; A,,', 'yes/no,,', 'b,,'];
  expect((await columns(rows)).stops).toMatch(/row 3: .*"b; A".*\(1 of.*labels.split to ";"/);
  expect((await columns(rows, { split: ';' })).stops).toMatch(/List the codes in corpus.labels.prefer/);
  expect((await columns(rows, { split: ';', prefer: ['a'] })).labels).toEqual(['a', 'a', 'yes/no', 'b']);
  expect((await columns(['a,,', 'b,,', 'a/b,,'])).stops).toMatch(/labels.split to "\/"/);
});

test.each([{ merge: { agre: 'x' } }, { drop: ['agre'] }, { prefer: ['agre'] }, { disagree: 'majorty' }])(
  '%j is a slip, unless nothing is labelled',
  async (labels) => {
    await expect(columns(['agree,,', 'other,,'], labels)).rejects.toThrow(
      /The nearest is "(agree|majority)"/,
    );
    expect((await columns([',,'], { ...labels, blank: 'drop' })).labels).toEqual(['']);
  },
);

const TALK = [
  {
    id: 'ida',
    items: [
      [0, 2, 'turn it over'],
      [3, 5, 'why not'],
    ],
  },
];
const CODED = elan([
  ...TALK,
  {
    id: 'mia',
    items: [
      [0, 2, 'a'],
      [3, 5, 'b'],
    ],
  },
  {
    id: 'noa',
    items: [
      [0, 2, 'a'],
      [3, 5, 'a; b'],
    ],
  },
]);

test("two coders' tiers name both settings, and naming one tier does not make the other speech", async () => {
  expect((await load({ 'r.eaf': CODED }, { labels: { tier: ['mia', 'noa'] } })).stops).toMatch(
    /kappa.*disagree.*\n.*split/,
  );
  expect((await load({ 'r.eaf': CODED }, { labels: { tier: 'mia' } })).labels).toEqual(['a', 'b']);
});

test('a misspelt tier stops everything; a transcript that nobody coded stops only what needs labels', async () => {
  await expect(load({ 'r.eaf': CODED }, { labels: { tier: ['mia', 'nooa'] } })).rejects.toThrow(
    /nearest is "noa"/,
  );
  const { labels, stops } = await load({ 'r.eaf': elan(TALK) }, { labels: { tier: 'codes', drop: ['x'] } });
  expect([labels, stops]).toEqual([['', ''], expect.stringMatching(/no tier is named "codes"/)]);
});

test('a label tier for each speaker is one coder, also where they talk at once', async () => {
  const grid = textGrid({
    'A speech': [[0, 2, 'go on']],
    'B speech': [[0, 2, 'no way']],
    'A codes': [[0, 2, 'a']],
    'B codes': [[0, 2, 'b']],
  });
  expect(await load({ 'r.TextGrid': grid }, { labels: { tier: '* codes' } })).toMatchObject({
    labels: ['a', 'b'],
    notices: '',
  });
});

test("tables of labels are one coder's across recordings, and a coder who skipped a recording has no vote there", async () => {
  const codes = (...labels) =>
    csv('start,end,label', ...labels.map((label, place) => [2 * place, 2 * place + 1, label]));
  const files = {
    'u.csv': csv('group,start,end,text', 'p1,0,1,a', 'p1,2,3,b', 'p2,0,1,c'),
    'mia/p1.csv': codes('a', 'b'),
    'mia/p2.csv': codes('b'),
    'noa/p1.csv': codes('a', 'a'),
  };
  const { labels, notices } = await load(files, {
    labels: { table: '*/p?.csv', disagree: 'noa', blank: 'other' },
  });
  expect([labels, notices]).toEqual([
    ['a', 'a', 'b'],
    expect.stringMatching(/is 0.00 for coder 1 and coder 2, on the 2 utterances that both coded\./),
  ]);
});

const PAIR = elan([...TALK, { id: 'teacher', items: [[6, 7, 'sit down']] }]);
const withRoster = (roster, where) =>
  load(
    { 'p1.eaf': PAIR, 'p2.eaf': PAIR, 'roster.csv': roster },
    { utterances: '*.eaf', speakers: 'roster.csv', where },
  );

test("a table of speakers gives each utterance its speaker's columns, group by group", async () => {
  const roster = csv('Speaker,Group,Dialect', 'Ida,p1,north', 'Ida,p2,south');
  const children = { speaker: { not: 'teacher' } };
  const { utterances, sources } = await withRoster(roster, children);
  expect(utterances.map(({ cells }) => cells.dialect)).toEqual(['north', 'north', 'south', 'south']);
  expect(sources.at(-1)).toMatch(/roster.csv$/);
  expect((await withRoster(roster, { ...children, dialect: 'south' })).utterances).toMatchObject([
    { group: 'p2' },
    { group: 'p2' },
  ]);
  await expect(withRoster(roster, { dialect: 'south' })).rejects.toThrow(/no row for "teacher"/);
  await expect(withRoster(csv('name,dialect', 'ida,north', 'ida,south'))).rejects.toThrow(
    /row 3: "ida" is also on row 2/,
  );
});

test("a coder with a tier for each speaker goes by the tiers' name without the speaker's", async () => {
  const grid = textGrid({
    ida: [[0, 2, 'go on']],
    jo: [[3, 4, 'no way']],
    'ida codes mia': [[0, 2, 'a']],
    'jo codes mia': [[3, 4, 'a']],
    'ida codes noa': [[0, 2, 'b']],
    'jo codes noa': [[3, 4, 'c']],
  });
  const { labels } = await load(
    { 'r.TextGrid': grid },
    { labels: { tier: '* codes *', disagree: 'codes noa' } },
  );
  expect(labels).toEqual(['b', 'c']);
});
