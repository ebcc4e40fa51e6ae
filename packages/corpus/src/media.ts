import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { canonical } from './cells.ts';
import { clocksOf, shifted } from './clocks.ts';
import { groupBy, type Excerpt, type Utterance } from './corpus.ts';
import { isFile, resolvePath } from './files.ts';
import { describeProblem, InputError, Log, quoteSome, shortPath, type Place } from './problems.ts';
import { parseChannel, seatRank, type Recording } from './recordings.ts';
import type { Row } from './rows.ts';
import { BUILT_IN_TRACKER, type CorpusSettings } from './settings.ts';
import { isVideoName } from './video/extensions.ts';
import { probeMedia } from './video/probe.ts';

const byCanonicalKey = <T>(record: Record<string, T> = {}): Map<string, T> =>
  new Map(Object.entries(record).map(([key, value]) => [canonical(key), value]));

/** An utterance with all that says where its sound and its faces are. */
interface Entry {
  utterance: Utterance;
  row: Row;
  recording?: Recording;
}

export type MediaRole = 'audio' | 'video' | 'openface';

interface MediaOptions {
  kept: Set<Utterance>;
  recordings: Map<string, Recording>;
  settings: CorpusSettings;
  folder: string;
  log: Log;
}

/** An entry's use of a file, which either its own row or its recording names. */
type Use = Entry & { file: string; namedByRow: boolean };

/** A column named "video" may only say which video a row is from, unless the study asks for the files. */
const asksForVideo = ({ tracker, columns, clips }: CorpusSettings): boolean =>
  Boolean(tracker ?? columns?.video ?? clips?.video);

function useOf(entry: Entry, role: MediaRole, { settings, folder }: MediaOptions): Use[] {
  const { utterance, row, recording } = entry;
  const clip = settings.clips?.[role]?.replaceAll('{id}', () => row.roles.id ?? utterance.id);
  const path = row.roles[role] || (clip && resolvePath(folder, clip));
  const file = path ? resolvePath(dirname(utterance.file), path) : recording?.[role];
  if (!file) return [];
  if (role === 'video' && !asksForVideo(settings) && !(isVideoName(file) && existsSync(file))) return [];
  return [{ ...entry, file, namedByRow: Boolean(path) }];
}

/** Whether any of the videos has sound. */
async function hasSound(videos: Use[], { settings, log }: MediaOptions): Promise<boolean> {
  for (const file of new Set(videos.map((use) => use.file))) {
    if (!existsSync(file)) continue;
    // Where only a column names the videos, the study runs without them.
    const failures = asksForVideo(settings) ? log : new Log();
    const media = await failures.attempt(() => probeMedia(file));
    if (failures !== log)
      log.notices.push(
        ...failures.problems.map((problem) => `The videos are not used. ${describeProblem(problem)}`),
      );
    if (!media || media.sound) return Boolean(media);
  }
  return false;
}

function excerptOf({ utterance, row, file }: Use, alone: boolean, shift: number): Excerpt {
  const { span } = utterance;
  if (!span && !alone && !row.roles.start) {
    throw new InputError({
      file: utterance.file,
      row: utterance.row,
      cause: `it shares ${shortPath(file)} with other rows but has no times.`,
      fix: 'Give it a start and an end.',
    });
  }
  return { file, span: span && shifted(span, shift), alone };
}

/** Calls `attach` for each kept utterance whose file is there, and reports the files that are not. */
async function attachFiles(
  entries: Entry[],
  role: MediaRole,
  options: MediaOptions,
  attach: (use: Use, alone: boolean) => void,
): Promise<void> {
  const { kept, log } = options;
  const uses = entries.flatMap((entry) => useOf(entry, role, options));
  for (const [file, sharers] of groupBy(uses, (use) => use.file)) {
    const needed = sharers.filter(({ utterance }) => kept.has(utterance));
    if (!needed[0]) continue;
    const exists = await log.attempt(() => isFile(file));
    if (exists === undefined) continue;
    if (exists) {
      for (const use of needed) await log.attempt(() => attach(use, use.namedByRow && sharers.length === 1));
      continue;
    }
    const place: Place | undefined = needed[0].namedByRow ? needed[0].utterance : needed[0].recording;
    log.problems.push({
      file: place?.file,
      row: place?.row,
      cause: `the ${role} file ${shortPath(file)} does not exist.`,
      fix: 'Paths are relative to the file that names them; leave the cell blank if there is none.',
    });
  }
}

function reportUnlisted({ kept, recordings, log }: MediaOptions): void {
  const unlisted = new Set(
    [...kept].map(({ recording }) => recording).filter((name) => !recordings.has(name)),
  );
  if (recordings.size === 0 || unlisted.size === 0) return;
  log.problems.push({
    cause: `corpus.recordings has no row for ${quoteSome(unlisted)}; it lists ${quoteSome(recordings.keys())}.`,
    fix: 'Add a row for each, with no files if it has none, or set columns.recording.',
  });
}

function reportUntracked(entries: Entry[], options: MediaOptions): void {
  const { settings, kept, log } = options;
  if ([...kept].some(({ face }) => face)) return;
  const hasVideo = entries.some((entry) => useOf(entry, 'video', options).length > 0);
  if (hasVideo && !settings.tracker && !settings.faces)
    log.notices.push(`To track the faces in the videos, add "tracker: ${BUILT_IN_TRACKER}" under "corpus".`);
  if (!hasVideo && settings.tracker)
    log.problems.push({
      cause: 'corpus.tracker is set, but no row has a video.',
      fix: 'Name the files in a column "video", in corpus.clips, or as each recording\'s "video".',
    });
}

function reportUnseated({ kept, log }: MediaOptions): void {
  const unseated = [...kept].filter(({ face }) => face && face.seats > 0 && face.seat === undefined);
  for (const [speaker, utterances] of groupBy(unseated, (utterance) => utterance.speaker ?? '')) {
    log.problems.push({
      file: utterances[0]!.file,
      row: utterances[0]!.row,
      cause: `${speaker ? `"${speaker}" has no seat` : 'seats are given, but no speaker is named'} (${utterances.length} rows).`,
      fix: 'Give the speaker a seat, or leave the rows out with where: { speaker: { not: [name] } }.',
    });
  }
}

/** Puts every utterance on its audio's clock, and points each kept one at its audio and at its video or OpenFace track. */
export async function attachMedia(
  rows: Row[],
  utterances: Utterance[],
  options: MediaOptions,
): Promise<void> {
  const { recordings, settings, log } = options;
  const entries = utterances.map((utterance, index) => ({
    utterance,
    row: rows[index]!,
    recording: recordings.get(utterance.recording),
  }));
  reportUnlisted(options);

  const videoOffsets = new Map<string, number>();
  const linked = entries.filter(({ row }) => row.media);
  for (const [file, members] of groupBy(linked, ({ row }) => row.file)) {
    const { row, recording } = members[0]!;
    const clocks = await log.attempt(() => clocksOf(file, row.media!, recording));
    if (!clocks) continue;
    videoOffsets.set(file, clocks.video - clocks.audio);
    for (const { utterance } of members) utterance.span &&= shifted(utterance.span, clocks.audio);
  }

  const fixedChannels = byCanonicalKey(settings.channels);
  const offsetOf = ({ recording, utterance }: Entry): number =>
    recording?.offset ?? videoOffsets.get(utterance.file) ?? 0;
  function attachSound(use: Use, alone: boolean, offset = 0): void {
    const { utterance, row, recording } = use;
    const { speaker = '' } = utterance;
    const channel = row.roles.channel
      ? parseChannel(row.roles.channel, { file: row.file, row: row.row })
      : (recording?.channels.get(speaker) ?? fixedChannels.get(speaker));
    utterance.audio = { ...excerptOf(use, alone, offset), channel: channel && channel - 1 };
  }
  await attachFiles(entries, 'audio', options, attachSound);
  const unheard = entries.filter((entry) => useOf(entry, 'audio', options).length === 0);
  const videos = unheard.flatMap((entry) => useOf(entry, 'video', options));
  // With a tracker, a missing video is reported once, for its faces.
  const heard = settings.tracker ? videos.filter(({ file }) => existsSync(file)) : videos;
  if (await hasSound(videos, options))
    await attachFiles(heard, 'video', options, (use, alone) => attachSound(use, alone, offsetOf(use)));

  const fixedSeats = byCanonicalKey(settings.seats);
  const seatOrder = [...new Set([...fixedSeats.values()].map(seatRank))].sort((a, b) => a - b);
  await attachFiles(entries, settings.tracker ? 'video' : 'openface', options, (use, alone) => {
    const { utterance, recording } = use;
    const { speaker = '' } = utterance;
    const listed = recording?.seats ?? [];
    const seat =
      listed.length > 0
        ? listed.indexOf(speaker)
        : seatOrder.indexOf(seatRank(fixedSeats.get(speaker) ?? NaN));
    utterance.face = {
      ...excerptOf(use, alone, offsetOf(use)),
      seat: seat < 0 ? undefined : seat,
      seats: listed.length || seatOrder.length,
    };
  });
  reportUnseated(options);
  reportUntracked(entries, options);
}
