import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import writeWorkbook from 'write-excel-file/node';
import { fileWith } from '../../../fixtures/files.ts';
import { readTable } from '../src/index.ts';

const SHEET = 'xl/worksheets/sheet1.xml';

async function workbookWith(lastRow) {
  const parts = unzipSync(await writeWorkbook([['text'], ['hello']]).toBuffer());
  const xml = strFromU8(parts[SHEET]).replace('</sheetData>', `${lastRow}</sheetData>`);
  return Buffer.from(zipSync({ ...parts, [SHEET]: strToU8(xml) }, { level: 0 }));
}
const read = (bytes) => readTable(fileWith('a.xlsx', bytes), ['text']);

test('a value in the farthest cell is refused, with its place', async () => {
  const bytes = await workbookWith('<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>');
  await expect(read(bytes)).rejects.toThrow(/column XFD and row 1048576/);
});

test('a far cell that only has a style does no harm', async () => {
  const bytes = await workbookWith('<row r="9000"><c r="XFD9000" s="0"/></row>');
  expect((await read(bytes)).rows).toEqual([{ row: 2, cells: ['hello'] }]);
});

test('a workbook that would inflate past the limit is refused', async () => {
  // Stored uncompressed, the sheet is large enough to inflate to the size that it is about to claim.
  const bytes = await workbookWith(' '.repeat(1e6));
  // In the archive's directory, a file's inflated size stands 22 bytes before its name.
  bytes.writeUInt32LE(600e6, bytes.lastIndexOf(SHEET) - 22);
  await expect(read(bytes)).rejects.toThrow(/unpacked, it is over the limit of 500 MB/);
});
