import { canonical, isBlank } from './cells.ts';
import { groupBy, type Recogniser, type Utterance } from './corpus.ts';
import { extensionOf, findFiles, readText, stemOf } from './files.ts';
import { filesByLevel } from './levels.ts';
import { matchWords } from './matching/match.ts';
import { nameFinder } from './names.ts';
import { InputError, quoteSome, type Log } from './problems.ts';
import type { CorpusSettings } from './settings.ts';
import { readTable } from './table.ts';
import { isTranscript, readTiers } from './transcripts/transcript.ts';
import { normaliser } from './words/normalise.ts';

type Heard = Map<Utterance, string>;

async function readFiles(
  files: string[],
  utterances: Utterance[],
  settings: CorpusSettings,
  log: Log,
): Promise<Heard> {
  const { encoding } = settings;
  const normalise = normaliser(settings);
  const heard: Heard = new Map();
  const byId = new Map(utterances.map((each) => [each.id, each]));
  const byClip = new Map(
    utterances.flatMap((each) => (each.audio?.alone ? [[stemOf(each.audio.file), each] as const] : [])),
  );
  const byRecording = groupBy(utterances, (each) => each.recording);
  const recordingOf = nameFinder(byRecording.keys());
  let strays = 0;
  const twins = [...groupBy(files, (file) => file.replace(/\.\w+$/, '')).values()].find(
    ({ length }) => length > 1,
  );
  if (twins)
    log.problems.push({
      file: twins[0],
      cause: `it is also there as .${extensionOf(twins[1]!)}, so its words would count twice.`,
      fix: 'Name only one format in corpus.asr.',
    });

  for (const file of files) {
    await log.attempt(async () => {
      const stem = stemOf(file);
      const single = byRecording.has(canonical(stem)) ? undefined : (byClip.get(stem) ?? byId.get(stem));
      if (single && extensionOf(file) === 'txt')
        return void heard.set(single, await readText(file, encoding));
      if (!isTranscript(file)) {
        const { columns, rows } = await readTable(file, ['id', 'text', 'asr'], encoding);
        const [id, text] = [columns.indexOf('id'), columns.indexOf(columns.includes('asr') ? 'asr' : 'text')];
        const known = rows.filter(({ cells }) => text >= 0 && byId.has(cells[id] ?? ''));
        if (known.length === 0)
          throw new InputError({
            file,
            cause: 'none of its rows has the id of an utterance and a text.',
            fix: 'A table of ASR output needs the columns "id" and "text".',
          });
        for (const { cells } of known) heard.set(byId.get(cells[id]!)!, cells[text] ?? '');
        return;
      }
      const annotations = (await readTiers(file, encoding)).flatMap(({ speaker, annotations }) =>
        annotations.map((each) => ({ ...each, speaker })),
      );
      if (single) return void heard.set(single, annotations.map(({ text }) => text).join(' '));
      const own = byRecording.get(
        (byRecording.size === 1 ? utterances[0]!.recording : recordingOf(file)) ?? '',
      );
      if (!own?.some(({ span }) => span)) {
        const cause = own
          ? 'the utterances have no times to match it by.'
          : `its name is no utterance's id, and does not single out a recording (${quoteSome(byRecording.keys())}).`;
        throw new InputError({
          file,
          cause,
          fix: 'Name it after its recording, whose utterances need a start and an end.',
        });
      }
      const matched = matchWords(annotations, own, normalise);
      for (const [utterance, text] of matched.texts)
        heard.set(utterance, `${heard.get(utterance) ?? ''} ${text}`.trim());
      strays += matched.strays;
    });
  }
  if (strays > 0)
    log.notices.push(
      `${strays} recognised words in ${quoteSome(files.map(stemOf), 2)} lie outside every utterance and are not counted.`,
    );
  return heard;
}

/** Fills in `heard` for every utterance, kept or not: a teacher's words must not land on a child's row. */
export async function attachRecognisers(
  utterances: Utterance[],
  column: (string | undefined)[],
  settings: CorpusSettings,
  folder: string,
  log: Log,
): Promise<{ recognisers: Recogniser[]; files: string[] }> {
  const recognisers: Recogniser[] = [];
  const files: string[] = [];
  const add = (
    recogniser: Recogniser,
    textOf: (utterance: Utterance, at: number) => string | undefined,
  ): void => {
    recognisers.push(recogniser);
    for (const [at, utterance] of utterances.entries()) utterance.heard.push(textOf(utterance, at));
  };
  const named = Object.entries(settings.asr ?? {});
  if (column.some(Boolean) && !named.some(([name, source]) => name === 'asr' || source === 'asr'))
    add({ name: 'asr', snr: Infinity }, (_, at) => column[at]);

  for (const [name, sources] of named) {
    for (const [snr, source] of filesByLevel(sources, Infinity, `corpus.asr.${name}`)) {
      const key = canonical(String(source));
      if (utterances.some(({ cells }) => Object.hasOwn(cells, key))) {
        add({ name, snr }, ({ cells: { [key]: cell } }) => (cell !== undefined && isBlank(cell) ? '' : cell));
        continue;
      }
      const own = (await log.attempt(() => findFiles(source, folder))) ?? [];
      const heard = await readFiles(own, utterances, settings, log);
      for (const file of own) files.push(file);
      add({ name, snr }, (utterance) => heard.get(utterance));
    }
  }
  return { recognisers, files };
}
