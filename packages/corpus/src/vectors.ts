import { isBlank, parseNumber } from './cells.ts';
import { compareText, groupBy, type Utterance, type Vectors } from './corpus.ts';
import { composed, extensionOf, readBytes, readText, stemOf } from './files.ts';
import { InputError, quoteSome, type Log } from './problems.ts';
import { ROLES } from './settings.ts';
import { readTable } from './table.ts';

/** The vectors of one file, by the id or file name that each belongs to. */
interface Entries {
  names: string[];
  /** The file that listed the ids, if another did. */
  list?: string;
  vectors: [key: string, values: ArrayLike<number>][];
}

const KEYS = ['id', 'name', 'file'];
const FRAME_TIMES = ['frametime', 'frameindex', 'start', 'end'];

const sortable = (name: string): string => name.replaceAll(/\d+/g, (digits) => digits.padStart(9, '0'));

/** The mean and deviation of each column over frames, leaving out NaN. */
function summarise(frames: ArrayLike<number>[]): number[] {
  const stats = Array.from(frames[0]!, (_, column) => {
    const values = frames.map((frame) => frame[column]!).filter((value) => !Number.isNaN(value));
    const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
    return [mean, Math.sqrt(values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / values.length)];
  });
  return [...stats.map(([mean]) => mean!), ...stats.map(([, deviation]) => deviation!)];
}

async function readCsv(file: string, ignored: string[], encoding: string | undefined): Promise<Entries> {
  const { columns, rows } = await readTable(file, [...KEYS, ...FRAME_TIMES], encoding);
  const key = columns.indexOf(KEYS.find((name) => columns.includes(name)) ?? 'id');
  // A label or a row number must never become a feature.
  const skipped = new Set([
    '',
    'unnamed: 0',
    'index',
    'class',
    ...KEYS,
    ...FRAME_TIMES,
    ...ROLES,
    ...ignored,
  ]);
  const features = [...columns.entries()]
    .filter(([, name]) => !skipped.has(name))
    .sort(([, a], [, b]) => compareText(sortable(a), sortable(b)));
  const parsed = rows.map(({ row, cells }) => {
    const values = Float32Array.from(features, ([column, name]) => {
      const cell = cells[column];
      const value = cell !== undefined && isBlank(cell) ? NaN : parseNumber(cell ?? '');
      if (!Number.isFinite(Math.fround(value)) && (cell === undefined || !isBlank(cell))) {
        const cause =
          cell === undefined
            ? `it ends before the column "${name}".`
            : `"${cell}" in the column "${name}" is not a number.`;
        throw new InputError({
          file,
          row,
          cause,
          fix: 'Every column but the id holds numbers; leave a cell blank if it is missing.',
        });
      }
      return value;
    });
    const given = cells[key]?.replace(/^'(.*)'$/, '$1');
    return { row, values, key: given === undefined || given === 'unknown' ? stemOf(file) : given };
  });

  const byKey = groupBy(parsed, (each) => each.key);
  const names = features.map(([, name]) => name);
  const repeated = [...byKey.values()].find((own) => own.length > 1);
  if (!repeated) return { names, vectors: parsed.map((each) => [each.key, each.values]) };
  if (!FRAME_TIMES.some((name) => columns.includes(name))) {
    throw new InputError({
      file,
      row: repeated[1]!.row,
      cause: `the id "${repeated[0]!.key}" is also on row ${repeated[0]!.row}.`,
      fix: 'Give each utterance one row.',
    });
  }
  // openSMILE's frame-level "nz" descriptors are 0 or -201 where there is no voice.
  for (const { values } of parsed) {
    for (const [at, name] of names.entries())
      if (name.endsWith('nz') && (values[at] === 0 || values[at] === -201)) values[at] = NaN;
  }
  return {
    names: ['mean', 'sd'].flatMap((statistic) => names.map((name) => `${statistic} ${name}`)),
    vectors: [...byKey].map(([name, own]) => [name, summarise(own.map((each) => each.values))]),
  };
}

/** One utterance's array, named after it, or a matrix beside a .txt file of the same name that lists its ids. */
async function readNpy(file: string, single: boolean, encoding: string | undefined): Promise<Entries> {
  const { parse } = await import('npyjs');
  const bytes = new Uint8Array(await readBytes(file));
  const fail = (cause: string): never => {
    throw new InputError({ file, cause, fix: 'Save a vector or a matrix of numbers with numpy.save.' });
  };
  let array;
  try {
    array = parse(bytes.buffer);
  } catch (error) {
    return fail(`it is not a readable .npy file (${(error as Error).message}).`);
  }
  const { shape, fortranOrder } = array;
  const data = Float32Array.from(array.data as Float64Array, Number);
  const [count, width] = [shape.length === 1 ? 1 : shape.at(-2)!, shape.at(-1)!];
  if (data.length !== count * width || data.length === 0)
    fail(`its shape (${shape.join(', ')}) is not that of a whole vector or matrix.`);
  if (data.some((value) => Math.abs(value) === Infinity)) fail('it holds an infinite value.');
  const rows = Array.from({ length: count }, (_, row) =>
    fortranOrder
      ? Float32Array.from({ length: width }, (_, column) => data[column * count + row]!)
      : data.subarray(row * width, (row + 1) * width),
  );
  const names = Array.from({ length: width }, (_, column) => `f${column}`);
  if (single) return { names, vectors: [[stemOf(file), summarise(rows).slice(0, width)]] };

  const list = file.replace(/\.npy$/i, '.txt');
  const ids = await readText(list, encoding).then(
    (text) =>
      text
        .split('\n')
        .map((line) => line.trim())
        .filter(Boolean),
    () => [],
  );
  if (ids.length !== count) {
    throw new InputError({
      file,
      cause: `it is not named after an utterance, and ${stemOf(list)}.txt does not list ${count} ids.`,
      fix: 'Put that file beside it, with the id of each row on a line.',
    });
  }
  return { names, list, vectors: ids.map((id, row) => [id, rows[row]!]) };
}

/** Ready-made features from CSV, openSMILE's CSV or .npy files, matched by id or by the name of the audio clip. */
export async function readVectors(
  files: string[],
  utterances: Utterance[],
  ignored: string[],
  encoding: string | undefined,
  log: Log,
  sources: string[] = [],
): Promise<Vectors> {
  const places = new Map([
    ...utterances.flatMap(({ audio }, at) =>
      audio?.alone ? [[composed(stemOf(audio.file)), at] as const] : [],
    ),
    ...utterances.map(({ id }, at) => [composed(id), at] as const),
  ]);
  const filled = new Set<number>();
  let first: Vectors | undefined;
  let sample = '';
  for (const file of files) {
    const { names, list, vectors } =
      extensionOf(file) === 'npy'
        ? await readNpy(file, files.length > 1 || places.has(composed(stemOf(file))), encoding)
        : await readCsv(file, ignored, encoding);
    if (list) sources.push(list);
    const same = !first || names.join() === first.names.join();
    for (const [key, vector] of vectors) {
      first ??= {
        width: vector.length,
        names,
        values: new Float32Array(utterances.length * vector.length).fill(NaN),
      };
      if (vector.length === 0 || !same) {
        throw new InputError({
          file,
          cause:
            vector.length === 0
              ? 'it has no feature columns.'
              : 'its features differ from those of the files before it.',
          fix: 'Every utterance needs the same features.',
        });
      }
      sample ||= key;
      const at = places.get(composed(key)) ?? places.get(composed(stemOf(key)));
      if (at === undefined) continue;
      if (filled.has(at))
        throw new InputError({
          file,
          cause: `"${key}" has features twice.`,
          fix: 'Give each utterance one row or file.',
        });
      first.values.set(vector, at * first.width);
      filled.add(at);
    }
  }
  if (!first || filled.size === 0) {
    const cause = !first
      ? 'it has no rows.'
      : `none of its ids (such as "${sample}") is an utterance's (${quoteSome(utterances.slice(0, 3).map(({ id }) => id))}).`;
    throw new InputError({
      file: files[0],
      cause,
      fix: 'Give a row for each utterance, under its id in the utterance table.',
    });
  }
  if (filled.size < utterances.length) {
    log.notices.push(
      `${utterances.length - filled.size} of ${utterances.length} utterances have no features in ${quoteSome(files.map(stemOf), 2)}, and count as missing.`,
    );
  }
  return first;
}
