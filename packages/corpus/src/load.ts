import { attachRecognisers, reportMissingOutput } from './asr.ts';
import { columnsOf } from './columns.ts';
import { compareText, groupBy, overlapOf, type Corpus, type Utterance, type Vectors } from './corpus.ts';
import { findFiles } from './files.ts';
import { identify } from './identify.ts';
import { settleLabels } from './labels/settle.ts';
import { addLabelTables } from './labels/tables.ts';
import { filesByLevel } from './levels.ts';
import { attachMedia } from './media.ts';
import { InputError, Log } from './problems.ts';
import { readRecordings } from './recordings.ts';
import { ROLES, type CorpusSettings } from './settings.ts';
import { addSpeakerColumns } from './speakers.ts';
import { timeline } from './timeline.ts';
import { readUtteranceRows } from './utterance-rows.ts';
import { readVectors } from './vectors.ts';
import { rowFilter } from './where.ts';

/** Overlaps shorter than this, in seconds, come from drawing boundaries by hand. */
const SLIGHT_OVERLAP = 0.05;

function flagOverlaps(utterances: Utterance[]): void {
  for (const own of groupBy(utterances, (each) => each.recording).values()) {
    const during = timeline(own);
    // Clips that each start at zero share no clock.
    if (own.length > 2 && own.every(({ span }) => !span?.start)) continue;
    for (const utterance of own) {
      const { span, speaker } = utterance;
      if (!span) continue;
      utterance.overlapped = during(span).some(
        (other) =>
          other !== utterance &&
          (!speaker || other.speaker !== speaker) &&
          overlapOf(other.span, span) > SLIGHT_OVERLAP,
      );
    }
  }
}

/**
 * Reads everything that a study's `corpus` section names, except the contents of audio and OpenFace files.
 * Problems that leave the rest readable are collected in the corpus's `log`, for the caller to add to and raise.
 */
export async function loadCorpus(settings: CorpusSettings, folder: string): Promise<Corpus> {
  const log = new Log();
  const sources: string[] = [];
  const find = async (patterns: string | string[]): Promise<string[]> => {
    const files = await findFiles(patterns, folder);
    for (const file of files) sources.push(file);
    return files;
  };

  const files = await find(settings.utterances);
  const { rows, tierProblems } = await readUtteranceRows(files, settings, log);
  if (rows.length === 0) {
    log.stopOnProblems();
    throw new InputError({
      file: files[0],
      cause: 'it holds no utterances.',
      fix: 'Add a row for each utterance under the header.',
    });
  }
  if (typeof settings.recordings === 'string') await find(settings.recordings);
  const recordings = (await log.attempt(() => readRecordings(settings, folder))) ?? new Map();
  const all = identify(rows, recordings, log);
  flagOverlaps(all);
  const coded = all.map((utterance, index) => ({ utterance, codings: rows[index]!.codings }));
  const { table } = settings.labels ?? {};
  if (table) await log.attempt(async () => addLabelTables(await find(table), coded, settings, log));
  if (settings.speakers) {
    const [file] = await find(settings.speakers);
    await addSpeakerColumns(file!, { rows, utterances: all, settings, log });
  }

  const passes = rowFilter(settings.where, rows);
  const wanted = coded.filter((_, index) => passes(rows[index]!));
  const { utterances, problems, uncoded } = settleLabels(wanted, coded, settings.labels ?? {}, log);
  if (utterances.length === 0) {
    throw new InputError([
      ...log.problems,
      {
        file: files[0],
        cause: 'corpus.where and corpus.labels leave no rows.',
        fix: 'Check their values against the table.',
      },
    ]);
  }
  const keptRows = new Set(utterances);
  await attachMedia(rows, all, { kept: keptRows, recordings, settings, folder, log });
  const asr = await attachRecognisers(
    all,
    rows.map(({ roles }) => roles.asr),
    settings,
    folder,
    log,
  );
  // After another problem, output may be missing only because its file could not be read.
  if (log.problems.length === 0) reportMissingOutput(utterances, asr.recognisers, log);

  const ignored = ROLES.filter((role) => settings.columns?.[role])
    .flatMap((role) => columnsOf(role, settings.columns))
    .map(({ name }) => name);
  const read = async (patterns?: string | string[]): Promise<Vectors | undefined> =>
    patterns === undefined
      ? undefined
      : log.attempt(async () =>
          readVectors(await find(patterns), utterances, ignored, settings.encoding, log, sources),
        );
  const faces = {
    speaker: await read(settings.faces?.speaker),
    listener: await read(settings.faces?.listener),
  };
  const vectors: Corpus['vectors'] = {};
  for (const [modality, clean] of [
    ['text', 0],
    ['audio', Infinity],
  ] as const) {
    const setting = settings.vectors?.[modality];
    if (!setting) continue;
    const [name, given] = [`corpus.vectors.${modality}`, new Map<number, Vectors>()];
    const levels = filesByLevel(setting, clean, name);
    if (!levels.has(clean))
      log.problems.push({
        cause: `${name} has no clean level.`,
        fix: 'Add its files under the key "clean".',
      });
    for (const [level, patterns] of levels) {
      const own = await read(patterns);
      if (own) given.set(level, own);
    }
    if (new Set([...given.values()].map(({ names }) => names.join())).size > 1) {
      log.problems.push({
        cause: `the levels of ${name} have different features.`,
        fix: 'Give every level the same columns; those of a .npy file count as f0, f1 and so on.',
      });
    }
    vectors[modality] = given;
  }

  const classes = [...new Set(utterances.map(({ label }) => label))].filter(Boolean).sort(compareText);
  return {
    utterances,
    leftOut: all.filter((utterance) => !keptRows.has(utterance)),
    classes,
    labelProblems: [...tierProblems, ...problems],
    uncoded,
    recognisers: asr.recognisers,
    faces,
    vectors,
    sources: [...new Set([...sources, ...asr.files])],
    log,
  };
}
