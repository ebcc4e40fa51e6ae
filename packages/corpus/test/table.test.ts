import { join } from 'node:path';
import { expect, test } from 'vitest';
import writeXlsx from 'write-excel-file/node';
import { csv, fileWith, folderWith } from '../../../fixtures/files.ts';
import { formatCsv, loadCorpus, parseNumber, parseTime } from '../src/index.ts';

const CLEAN = 'id,group,label,start,end,text\nu1,a,conflict,1.5,62.5,"no, café"\nu2,b,other,63,64,yes\n';
const EXPECTED = [
  { id: 'u1', group: 'a', label: 'conflict', span: { start: 1.5, end: 62.5 }, text: 'no, café' },
  { id: 'u2', group: 'b', label: 'other', span: { start: 63, end: 64 }, text: 'yes' },
];

async function load(name, contents, settings) {
  const corpus = await loadCorpus({ utterances: fileWith(name, contents), ...settings }, '.');
  corpus.log.stopOnProblems();
  return corpus.utterances;
}

test.each([
  ['as it should be', CLEAN],
  ['with tabs', CLEAN.replaceAll(/,(?! )/g, '\t')],
  ['with semicolons and decimal commas', CLEAN.replaceAll(/,(?! )/g, ';').replaceAll('.5', ',5')],
  [
    'with a title, empty rows and Windows line ends',
    `Coding, autumn\n\n${CLEAN.replace('\nu2', '\n,,,,,\n\nu2')}\n`.replaceAll('\n', '\r\n'),
  ],
  ["with Excel's separator line", `sep=,\n${CLEAN}`],
  [
    'with other letter cases and padding',
    CLEAN.replace('id,group,label', ' ID ,Group,LABEL').replace('a,conflict', 'A,Conflict '),
  ],
  ['with clock times', CLEAN.replace('1.5,62.5', '0:01.5,"00:01:02,500"')],
  ['with its header repeated', CLEAN.replace('\nu2', `\n${CLEAN.split('\n')[0]}\nu2`)],
  ['with a byte-order mark', `\uFEFF${CLEAN}`],
  ['in UTF-16', Buffer.from(`\uFEFF${CLEAN}`, 'utf16le')],
])('a table %s', async (_, contents) => {
  expect(await load('table.csv', contents)).toMatchObject(EXPECTED);
});

test('a workbook with a title, a sheet of notes and a time of day', async () => {
  const file = join(folderWith(), 'table.xlsx');
  const time = { value: new Date(Date.UTC(1899, 11, 30, 0, 1, 2, 500)), format: 'mm:ss.0' };
  const rows = [
    ['Coding'],
    ['id', 'group', 'label', 'start', 'end', 'text'],
    ['u1', 'a', 'conflict', 1.5, time, 'no, café'],
    ['u2', 'b', 'other', 63, 64, 'yes'],
  ];
  await writeXlsx([
    { sheet: 'Notes', data: [['Read me']] },
    { sheet: 'Data', data: rows },
  ]).toFile(file);
  expect((await loadCorpus({ utterances: file }, '.')).utterances).toMatchObject(EXPECTED);
});

test('another encoding is refused with its fix, and read once it is named', async () => {
  await expect(load('table.csv', Buffer.from(CLEAN, 'latin1'))).rejects.toThrow(
    /table.csv, row 2: it is not utf-8 text.*corpus.encoding/,
  );
  expect(await load('table.csv', Buffer.from(CLEAN, 'latin1'), { encoding: 'windows-1252' })).toMatchObject(
    EXPECTED,
  );
});

test.each([
  ['an unquoted separator', CLEAN.replaceAll('"', ''), /row 2: it has 7 cells under a header of 6/],
  ['an open quotation', CLEAN.replace('café"', 'café'), /row 2: a cell opens a quotation/],
  [
    'an unquoted line break',
    'id,text,label,group\nu1,so we\nneed more,conflict,a\n',
    /row 2: it seems to go on in the next row/,
  ],
  ['no header', 'u1,a,conflict\n', /no header row was found/],
  ['two columns of one name', CLEAN.replace('start', 'Label'), /row 1: two columns are named "label"/],
  ['a repeated id', CLEAN.replace('u2,b', 'u1,a'), /row 3: the id "u1" is also on row 2/],
  ['a blank group', CLEAN.replace('u2,b', 'u2,'), /row 3: its group is blank/],
  ['a word for a time', CLEAN.replace('63', 'soon'), /row 3: start "soon" is not a time/],
  ['a duration for an end', CLEAN.replace('64', '1'), /row 3: it ends at 1 s, before its start/],
  [
    'a comma that may be for thousands',
    CLEAN.replace('63,64', '"1,063","1,064"'),
    /row 3: start "1,063" has a comma/,
  ],
  ['only a header', 'id,text\n', /it holds no utterances/],
])('%s is refused with file, row and cause', async (_, contents, message) => {
  await expect(load('table.csv', contents)).rejects.toThrow(message);
});

test('every spelling of a time or a number gives the same value', () => {
  expect(new Set(['62.5', '62,5', '1:02.5', '00:01:02,500', '62.5 s', '6.25e1'].map(parseTime))).toEqual(
    new Set([62.5]),
  );
  expect(new Set(['1234.5', '1,234.5', '1.234,5', '1 234,5'].map(parseNumber))).toEqual(new Set([1234.5]));
  expect(['', '0x10', '1:2:3:4', '1:75'].map(parseTime)).toEqual([NaN, NaN, NaN, NaN]);
});

test("users' text stays text in a spreadsheet, and numbers stay numbers", () => {
  expect(formatCsv([['=1+1', '@x', '-cmd', '-10', -0.5, 'a,b']])).toBe(
    csv(`"'=1+1","'@x","'-cmd",-10,-0.5,"a,b"`),
  );
});
