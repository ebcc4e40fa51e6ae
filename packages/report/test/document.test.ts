import { expect, test } from 'vitest';
import { renderPage } from '../src/index.ts';

test("users' text stays text in every kind of block", () => {
  const text = '</script><img src=x>';
  const blocks = [
    { heading: text },
    { text },
    { list: [text] },
    { table: [[text], [text]] },
    { chart: { kind: 'bars', title: text, x: '', y: '', points: [{ x: text, y: 1 }] } },
  ];
  const html = renderPage({ title: text, subtitle: text, blocks }, '');
  expect(html).not.toContain('<img');
  expect(html.match(/<\/script>/g)).toHaveLength(2);
  expect(JSON.parse(/class="chart">(.*?)<\/script>/.exec(html)[1]).title).toBe(text);
});
