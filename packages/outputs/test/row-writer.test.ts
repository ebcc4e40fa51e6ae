import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decimal, RowWriter } from '../src/index.ts';

test('numbers are spelled as decimal spells them', () => {
  const numbers = fc.oneof(
    fc.double({ min: -2, max: 12 }),
    fc.nat(12),
    fc.nat(1000).map((count) => count / 1000),
  );
  const property = fc.property(fc.string({ unit: 'grapheme' }), fc.array(numbers), (name, values) => {
    const writer = new RowWriter();
    writer.cells(Buffer.from(name));
    for (const value of values) writer.number(value);
    writer.endRow();
    expect(writer.take().toString()).toBe(`${[name, ...values.map(decimal)].join()}\n`);
  });
  fc.assert(property);
});

test('no byte is lost between pieces, or after a long cell', () => {
  const writer = new RowWriter();
  const cells = ['é'.repeat(600_000), 'short', 'x'.repeat(1_100_000), 'last'];
  const pieces = [];
  for (const cell of cells) {
    writer.cells(Buffer.from(cell));
    writer.number(0.25);
    if (writer.endRow()) pieces.push(writer.take());
  }
  expect(
    Buffer.concat([...pieces, writer.take()]).toString() === cells.map((cell) => `${cell},0.25\n`).join(''),
  ).toBe(true);
});
