import * as Plot from '@observablehq/plot';

/** Okabe and Ito's palette, which colour-blind readers can tell apart; dashes keep the lines apart in grey too. */
const COLOURS = ['#0072b2', '#e69f00', '#009e73', '#d55e00', '#56b4e9', '#cc79a7', '#000000', '#8c7a00'];
const DASHES = ['', '7 3', '2 2', '9 3 2 3'];

export const colourOf = (series: number): string => COLOURS[series % COLOURS.length]!;
export const dashOf = (series: number): string =>
  DASHES[(series + Math.floor(series / COLOURS.length)) % DASHES.length]!;

export interface Key {
  label: string;
  colour: string;
  /** Absent for a filled swatch. */
  dash?: string;
}

export function element<K extends keyof HTMLElementTagNameMap>(
  name: K,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const made = document.createElement(name);
  made.append(...children);
  return made;
}

export function shape(
  parent: Element,
  name: string,
  attributes: Record<string, string | number>,
  text = '',
): SVGElement {
  const made = document.createElementNS('http://www.w3.org/2000/svg', name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, String(value));
  made.textContent = text;
  return parent.appendChild(made);
}

export const WIDTH = 540;

export interface Caption {
  title: string;
  subtitle?: string;
  keys?: Key[];
}

const ruler = Object.assign(document.createElement('canvas').getContext('2d')!, { font: '11.5px system-ui' });

/** A plot whose title and legend are inside its SVG, so that the saved file stands alone. */
export function figure(
  { title, subtitle = '', keys = [] }: Caption,
  options: Plot.PlotOptions & { height?: number },
) {
  const note = [subtitle, 'synthetic' in document.body.dataset ? 'synthetic data' : '']
    .filter(Boolean)
    .join('; ');
  let [x, y] = [0, note ? 48 : 34];
  const placed = keys.map((key) => {
    const width = 36 + ruler.measureText(key.label).width;
    if (x > 0 && x + width > WIDTH) [x, y] = [0, y + 16];
    return { ...key, x: (x += width) - width, y };
  });
  const marginTop = y + (keys.length > 0 ? 30 : 14);
  const svg = Plot.plot({
    width: WIDTH,
    marginLeft: 48,
    marginBottom: 38,
    style: { fontSize: '11.5px', background: '#fff', color: '#1b1f23' },
    ariaLabel: `${title}. ${note}`,
    ...options,
    marginTop,
    height: (options.height ?? 280) + marginTop,
  }) as SVGSVGElement & Plot.Plot;
  const caption = shape(svg, 'g', { 'text-anchor': 'start' });
  shape(caption, 'text', { y: 15, 'font-size': 14, 'font-weight': 600 }, title);
  shape(caption, 'text', { y: 30, fill: '#555d66' }, note);
  for (const key of placed) {
    const stroke = {
      stroke: key.colour,
      'stroke-width': key.dash === undefined ? 10 : 2,
      'stroke-dasharray': key.dash || 'none',
    };
    shape(caption, 'line', { x1: key.x, x2: key.x + 22, y1: key.y - 4, y2: key.y - 4, ...stroke });
    shape(caption, 'text', { x: key.x + 26, y: key.y }, key.label);
  }

  const save = element('button', 'Save as SVG');
  save.addEventListener('click', () => {
    const copy = svg.cloneNode(true) as SVGElement;
    copy.querySelector('.cursor')?.remove();
    const link = element('a');
    link.href = URL.createObjectURL(
      new Blob([new XMLSerializer().serializeToString(copy)], { type: 'image/svg+xml' }),
    );
    link.download = `${title.toLowerCase().replaceAll(/[^\p{L}\p{N}]+/gu, '-')}.svg`;
    link.click();
  });
  return { node: element('figure', svg, save), svg };
}
