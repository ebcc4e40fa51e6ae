export function element<K extends keyof HTMLElementTagNameMap>(
  name: K,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const made = document.createElement(name);
  made.append(...children);
  return made;
}

export function withClass<E extends Element>(className: string, node: E): E {
  node.classList.add(className);
  return node;
}

/** Adds an SVG element to `parent`. */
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

const TYPES = { svg: 'image/svg+xml', csv: 'text/csv' };

/** A minus before a digit is kept as a word, so that the classes −1 and 1 get different files. */
const fileName = (title: string): string =>
  title
    .toLowerCase()
    .replaceAll(/(?<=^|\s)[-−](?=\d)/g, 'minus ')
    .replaceAll(/[^\p{L}\p{N}]+/gu, '-')
    .replaceAll(/^-|-$/g, '');

export function saveButton(title: string, format: keyof typeof TYPES, contents: () => string): HTMLElement {
  const button = withClass('save', element('button', `Save as ${format.toUpperCase()}`));
  button.ariaLabel = `${button.textContent}: ${title}`;
  button.addEventListener('click', () => {
    const link = element('a');
    link.href = URL.createObjectURL(new Blob([contents()], { type: TYPES[format] }));
    link.download = `${fileName(title)}.${format}`;
    link.click();
  });
  return button;
}
