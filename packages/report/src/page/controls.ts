import type { Position } from '@noisegrid/metrics';
import type { ExplorerData } from '../explorer-data.ts';
import { element } from './dom.ts';
import { metricNames } from './view.ts';

/** One choice of the reader's, as a place among its options. `text` is how the address writes it. */
interface Control {
  name: string;
  node: HTMLElement;
  /** With only one option, it is not shown. */
  options: string[];
  place: number;
  /** Chooses by the text of an option. Other text changes nothing. */
  read(text: string): void;
}

function menu(label: string, options: string[], first = 0): Control {
  const select = element('select', ...options.map((option) => element('option', option)));
  select.name = label.toLowerCase();
  select.selectedIndex = Math.max(0, first);
  return {
    name: select.name,
    node: element('label', `${label} `, select),
    options,
    get place() {
      return Math.max(0, select.selectedIndex);
    },
    set place(place) {
      select.selectedIndex = place;
    },
    read(text) {
      if (options.includes(text)) select.selectedIndex = options.indexOf(text);
    },
  };
}

/** The place of the level nearest to what was typed, or −1 if that is no level. Null is no added noise. */
function nearest(levels: (number | null)[], text: string): number {
  if (/^\s*(clean|inf)/i.test(text)) return 0;
  const typed = Number.parseFloat(text.replace('−', '-').replace(',', '.'));
  if (!Number.isFinite(typed)) return -1;
  const gaps = levels.map((level) => Math.abs((level ?? Infinity) - typed));
  return gaps.indexOf(Math.min(...gaps));
}

/** A field for a level. What is typed gives way to the nearest level that the page has. */
function levelField(name: string, label: string, levels: (number | null)[]): Control {
  const options = levels.map((level) => String(level ?? 'clean'));
  const list = element('datalist', ...options.map((option) => element('option', option)));
  list.id = `${name}-levels`;
  const input = element('input');
  input.name = name;
  input.value = options[0] ?? '';
  input.setAttribute('list', list.id);
  let chosen = 0;
  const choose = (place: number): void => {
    if (place >= 0) chosen = place;
    input.value = options[chosen] ?? '';
  };
  input.addEventListener('change', () => choose(nearest(levels, input.value)));
  return {
    name,
    node: element('label', `${label} `, input, list),
    options,
    get place() {
      return chosen;
    },
    set place(place) {
      choose(place);
    },
    read: (text) => choose(nearest(levels, text)),
  };
}

/** The explorer's controls, whose state is also the page's address. */
export function controlsOf(data: ExplorerData) {
  const { results, levels, first } = data;
  const models = [...new Set(results.map(({ model }) => model))];
  const trainings = [...new Set(results.map(({ training }) => training))];
  const widest = results.reduce((a, b) => (b.axes.length > a.axes.length ? b : a));
  const menus = {
    model: menu('Model', models, models.indexOf(first.model ?? widest.model)),
    training: menu('Training', trainings, trainings.indexOf(first.training ?? widest.training)),
    metric: menu('Metric', metricNames(data), data.lead),
    face: menu(
      'Faces',
      levels.face.map(({ level }) => level),
    ),
    floor: menu(
      'Tolerance',
      data.floors.map(({ label }) => label),
      first.floor,
    ),
    curves: menu('Curves', models.length > 3 ? ['a few', 'all'] : ['all']),
  };
  const fields = {
    wer: levelField(
      'wer',
      'WER',
      levels.wer.map(({ level }) => level),
    ),
    snr: levelField(
      'snr',
      'Added-noise SNR',
      levels.snr.map(({ level }) => level),
    ),
  };
  const offered = (controls: Control[]): Control[] => controls.filter(({ options }) => options.length > 1);
  const all = offered([...Object.values(menus), ...Object.values(fields)]);
  const firstPlaces = all.map(({ place }) => place);

  return {
    menus,
    menuNodes: offered(Object.values(menus)).map(({ node }) => node),
    fieldNodes: offered(Object.values(fields)).map(({ node }) => node),
    position: (): Position => ({ wer: fields.wer.place, snr: fields.snr.place, face: menus.face.place }),
    moveTo({ wer, snr, face }: Position): void {
      fields.wer.place = wer;
      fields.snr.place = snr;
      menus.face.place = face;
    },
    readAddress(): void {
      const address = new URLSearchParams(location.hash.slice(1));
      for (const [index, control] of all.entries()) {
        control.place = firstPlaces[index]!;
        control.read(address.get(control.name) ?? '');
      }
    },
    writeAddress(): void {
      const address = new URLSearchParams(all.map(({ name, options, place }) => [name, options[place]!]));
      history.replaceState(null, '', `#${address}`);
    },
  };
}
