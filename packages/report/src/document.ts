import type { Origin } from '@noisegrid/metrics';
import { STYLE } from './style.ts';

/** A value with an optional interval, in a named series. */
export interface Point {
  x: string | number;
  y: number;
  low?: number;
  high?: number;
  series?: string;
  /** Written at the end of its bar. */
  note?: string;
}

/** `bars` lie across the page with `x` as their names; `columns` stand; `lines` join points in order. */
export interface Chart {
  kind: 'bars' | 'columns' | 'lines';
  title: string;
  subtitle?: string;
  x: string;
  y: string;
  points: Point[];
  /** The series in the order of their colours, for charts that share them. Default: as they come. */
  series?: string[];
}

/** A piece of a page. All text is escaped, except `html`, which must come from `renderBlocks`. */
export type Block =
  | { heading: string }
  | { subheading: string }
  | { text: string }
  | { note: string }
  | { list: string[] }
  | { table: (string | number)[][] }
  | { chart: Chart }
  | { pictures: { jpeg: Uint8Array; caption: string }[] }
  | { html: string };

const escapeHtml = (text: string | number): string =>
  String(text).replaceAll(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);

const tag = (name: string, text: string | number, attributes = ''): string =>
  `<${name}${attributes}>${escapeHtml(text)}</${name}>`;

/** Data for the page's script, in which no text can end the element. */
export const dataElement = (kind: string, data: unknown): string =>
  `<script type="application/json" class="${kind}">${JSON.stringify(data).replaceAll('<', '\\u003c')}</script>`;

function figureOf({ jpeg, caption }: { jpeg: Uint8Array; caption: string }): string {
  const image = `<img alt="" src="data:image/jpeg;base64,${Buffer.from(jpeg).toString('base64')}">`;
  return `<figure style="display:inline-block;margin:0 8px 8px 0">${image}${tag('figcaption', caption)}</figure>`;
}

function renderBlock(block: Block): string {
  if ('heading' in block) return tag('h2', block.heading);
  if ('subheading' in block) return tag('h3', block.subheading);
  if ('text' in block) return tag('p', block.text);
  if ('note' in block) return tag('p', block.note, ' class="note"');
  if ('list' in block) return `<ul>${block.list.map((item) => tag('li', item)).join('')}</ul>`;
  if ('chart' in block) return dataElement('chart', block.chart);
  if ('pictures' in block) return `<div>${block.pictures.map(figureOf).join('')}</div>`;
  if ('html' in block) return block.html;
  const [header = [], ...rows] = block.table;
  const row = (cells: (string | number)[], name: string): string =>
    `<tr>${cells.map((cell) => tag(name, cell)).join('')}</tr>`;
  return `<div class="table"><table><thead>${row(header, 'th')}</thead><tbody>${rows.map((cells) => row(cells, 'td')).join('\n')}</tbody></table></div>`;
}

export const renderBlocks = (blocks: Block[]): string => blocks.map(renderBlock).join('\n');

export interface Page {
  title: string;
  subtitle: string;
  synthetic?: boolean;
  origin?: Origin;
  blocks: Block[];
}

/** One HTML file that loads nothing. `script` is the built bundle of the `page` folder. */
export function renderPage({ title, subtitle, synthetic, origin, blocks }: Page, script: string): string {
  const stale = origin?.stale ? `\n${tag('p', origin.stale, ' class="stale"')}` : '';
  const source = origin ? `From ${origin.study}, on ${origin.date}. ` : '';
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
${tag('title', `${title} · noisegrid`)}
<style>${STYLE}</style>
</head>
<body${synthetic ? ' data-synthetic' : ''}>
<main>
<h1>${escapeHtml(title)}${synthetic ? ' <span class="badge">synthetic data</span>' : ''}</h1>${stale}
${renderBlocks([{ note: source + subtitle }, ...blocks])}
</main>
<script>${script.replaceAll('</script', '<\\/script')}</script>
</body>
</html>
`;
}
