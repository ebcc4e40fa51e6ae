import { canonical, isBlank } from './cells.ts';
import { groupBy, type Utterance } from './corpus.ts';
import { composed, extensionOf, readText, stemOf } from './files.ts';
import { matchWords } from './matching/match.ts';
import type { Cue } from './matching/pieces.ts';
import { nameFinder } from './names.ts';
import { InputError, quoteSome, type Log } from './problems.ts';
import type { CorpusSettings } from './settings.ts';
import { HEADER_ROWS, readTable } from './table.ts';
import { isTranscript, readTiers } from './transcripts/transcript.ts';
import { parseWhisperTsv, untimedText } from './transcripts/whisper.ts';
import { normaliser } from './words/normalise.ts';

type Heard = Map<Utterance, string>;

/** A file's words: with times, or without. */
type Output = Cue[] | string;

async function readCues(file: string, encoding?: string): Promise<Cue[]> {
  const tiers = await readTiers(file, encoding);
  return tiers.flatMap(({ speaker, annotations }) =>
    annotations
      .flatMap((annotation) => annotation.words ?? annotation)
      // In noise, Whisper may end a segment before its start.
      .map(({ text, span: { start, end } }) => ({
        text,
        speaker,
        span: { start, end: Math.max(start, end) },
      })),
  );
}

const hasIdHeader = (text: string): boolean =>
  text
    .split('\n', HEADER_ROWS)
    .some((line) => /(?:^|[,;|\t]) ?"?id"? ?(?:[,;|\t]|$)/i.test(line) && /text|asr/i.test(line));

/** Undefined for a table of ids and texts. */
async function readOutput(file: string, encoding?: string): Promise<Output | undefined> {
  const extension = extensionOf(file);
  if (extension === 'json')
    return untimedText(file, await readText(file, encoding)) ?? readCues(file, encoding);
  if (extension === 'tsv') return parseWhisperTsv(await readText(file, encoding));
  if (isTranscript(file)) return readCues(file, encoding);
  if (extension !== 'txt') return undefined;
  const text = await readText(file, encoding);
  return hasIdHeader(text) ? undefined : text;
}

const textOf = (output: Output): string =>
  typeof output === 'string'
    ? output
    : output
        .toSorted((a, b) => a.span.start - b.span.start)
        .map(({ text }) => text)
        .join(' ');

function reportTwins(files: string[], log: Log): void {
  const twins = [...groupBy(files, (file) => file.replace(/\.\w+$/, '')).values()].find(
    ({ length }) => length > 1,
  );
  if (!twins) return;
  log.problems.push({
    file: twins[0],
    cause: `it is also there as .${extensionOf(twins[1]!)}, so its words would count twice.`,
    fix: 'Name only one format in corpus.asr.',
  });
}

/** What one recogniser's files hold for each utterance. An utterance that they do not cover is left out. */
export async function readHeard(
  files: string[],
  utterances: Utterance[],
  settings: CorpusSettings,
  log: Log,
): Promise<Heard> {
  const normalise = normaliser(settings);
  const heard: Heard = new Map();
  const byId = new Map(utterances.map((utterance) => [composed(utterance.id), utterance]));
  const clips = utterances.filter(({ audio }) => audio?.alone);
  const byClip = new Map(clips.map((utterance) => [composed(stemOf(utterance.audio!.file)), utterance]));
  const byRecording = groupBy(utterances, ({ recording }) => recording);
  const recordingOf = nameFinder(byRecording.keys());
  let strays = 0;

  function hearOnce(utterance: Utterance, text: string, place: { file: string; row?: number }): void {
    if ((heard.get(utterance) ?? text) !== text)
      log.problems.push({
        ...place,
        cause: `it gives a second, different output for "${utterance.id}".`,
        fix: 'Keep one, or give each recogniser an entry of its own in corpus.asr.',
      });
    heard.set(utterance, text);
  }

  async function hearTable(file: string): Promise<void> {
    const { columns, rows } = await readTable(file, ['id', 'text', 'asr'], settings.encoding);
    const idColumn = columns.indexOf('id');
    if (idColumn < 0 && columns.includes('start'))
      throw new InputError({
        file,
        cause: 'it has times but no ids, and is not a .tsv in milliseconds as Whisper writes it.',
        fix: 'Name the recogniser\'s own JSON, WebVTT, SRT or .tsv file, or add an "id" column.',
      });
    const textColumn = columns.indexOf(columns.includes('asr') ? 'asr' : 'text');
    const known = rows.flatMap(({ row, cells }) => {
      const utterance = byId.get(composed(cells[idColumn] ?? ''));
      return utterance && textColumn >= 0 ? [{ row, utterance, text: cells[textColumn] ?? '' }] : [];
    });
    if (known.length === 0)
      throw new InputError({
        file,
        cause: 'none of its rows has the id of an utterance and a text.',
        fix: 'A table of ASR output needs the columns "id" and "text".',
      });
    for (const { row, utterance, text } of known)
      hearOnce(utterance, isBlank(text) ? '' : text, { file, row });
  }

  function hearRecording(file: string, output: Output): void {
    const recording = byRecording.size === 1 ? utterances[0]!.recording : recordingOf(file);
    const talk = recording === undefined ? undefined : byRecording.get(recording);
    const fix = 'Name it after its recording, whose utterances need a start and an end.';
    if (!talk) {
      const cause = `its name is no utterance's id, and does not single out a recording (${quoteSome(byRecording.keys())}).`;
      throw new InputError({ file, cause, fix });
    }
    const isTimed = talk.some(({ span }) => span);
    if (talk.length === 1 && (!isTimed || typeof output === 'string'))
      return hearOnce(talk[0]!, textOf(output), { file });
    if (typeof output === 'string' && output.trim())
      throw new InputError({
        file,
        cause: `it has no times by which to share its words among the ${talk.length} utterances of "${recording}".`,
        fix: "Name the recogniser's output with times (JSON, WebVTT or SRT), or a file for each utterance.",
      });
    if (!isTimed) throw new InputError({ file, cause: 'the utterances have no times to match it by.', fix });
    const matched = matchWords(typeof output === 'string' ? [] : output, talk, normalise);
    for (const [utterance, text] of matched.texts)
      heard.set(utterance, `${heard.get(utterance) ?? ''} ${text}`.trim());
    strays += matched.strays;
  }

  async function hearFile(file: string): Promise<void> {
    const output = await readOutput(file, settings.encoding);
    if (output === undefined) return hearTable(file);
    const stem = composed(stemOf(file));
    const utterance = byRecording.has(canonical(stem)) ? undefined : (byClip.get(stem) ?? byId.get(stem));
    if (utterance) hearOnce(utterance, textOf(output), { file });
    else hearRecording(file, output);
  }

  reportTwins(files, log);
  for (const file of files) await log.attempt(() => hearFile(file));
  if (strays > 0)
    log.notices.push(
      `${strays} recognised words in ${quoteSome(files.map(stemOf), 2)} lie outside every utterance and are not counted.`,
    );
  return heard;
}
