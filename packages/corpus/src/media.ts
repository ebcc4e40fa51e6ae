import { dirname } from 'node:path';
import { canonical } from './cells.ts';
import { groupBy, type Excerpt, type Span, type Utterance } from './corpus.ts';
import { isFile, resolvePath } from './files.ts';
import { InputError, quoteSome, shortPath, type Log, type Place } from './problems.ts';
import { parseChannel, seatRank, type Recording } from './recordings.ts';
import type { Row } from './rows.ts';
import type { CorpusSettings } from './settings.ts';

const byCanonicalKey = <T>(record: Record<string, T> = {}): Map<string, T> =>
  new Map(Object.entries(record).map(([key, value]) => [canonical(key), value]));

/** Points each kept utterance at its audio and its OpenFace track, and reports the files that are not there. */
export async function attachMedia(
  rows: Row[],
  utterances: Utterance[],
  kept: Set<Utterance>,
  recordings: Map<string, Recording>,
  settings: CorpusSettings,
  folder: string,
  log: Log,
): Promise<void> {
  const fixedSeats = byCanonicalKey(settings.seats);
  const fixedChannels = byCanonicalKey(settings.channels);
  const seatOrder = [...new Set([...fixedSeats.values()].map(seatRank))].sort((a, b) => a - b);
  const unlisted = new Set(
    [...kept].map(({ recording }) => recording).filter((name) => !recordings.has(name)),
  );
  if (recordings.size > 0 && unlisted.size > 0) {
    const cause = `corpus.recordings has no row for ${quoteSome(unlisted)}; it lists ${quoteSome(recordings.keys())}.`;
    log.problems.push({
      cause,
      fix: 'Add a row for each, with no files if it has none, or set columns.recording.',
    });
  }

  for (const role of ['audio', 'openface'] as const) {
    const named = utterances.flatMap((utterance, at) => {
      const pattern = settings.clips?.[role]?.replaceAll('{id}', () => rows[at]!.roles.id ?? utterance.id);
      const own = rows[at]!.roles[role] || (pattern && resolvePath(folder, pattern));
      const recording = recordings.get(utterance.recording);
      const file = own ? resolvePath(dirname(utterance.file), own) : recording?.[role];
      const place: Place = own ? utterance : { file: recording?.file, row: recording?.row };
      return file ? [{ utterance, row: rows[at]!, recording, file, place, own }] : [];
    });
    for (const [file, all] of groupBy(named, (each) => each.file)) {
      const users = all.filter(({ utterance }) => kept.has(utterance));
      if (users.length === 0) continue;
      const exists = await log.attempt(() => isFile(file));
      if (exists === undefined) continue;
      if (!exists) {
        const { place } = users[0]!;
        const cause = `the ${role} file ${shortPath(file)} does not exist.`;
        log.problems.push({
          file: place.file,
          row: place.row,
          cause,
          fix: 'Paths are relative to the file that names them; leave the cell blank if there is none.',
        });
        continue;
      }
      for (const { utterance, row, recording, own } of users) {
        const place = { file: utterance.file, row: utterance.row };
        const { speaker = '', span } = utterance;
        const excerpt = (shift: number): Excerpt => {
          const alone = Boolean(own) && all.length === 1;
          if (!span && !alone && !row.roles.start) {
            throw new InputError({
              ...place,
              cause: `it shares ${shortPath(file)} with other rows but has no times.`,
              fix: 'Give it a start and an end.',
            });
          }
          const shifted: Span | undefined = span && { start: span.start + shift, end: span.end + shift };
          return { file, span: shifted, alone };
        };
        await log.attempt(() => {
          if (role === 'audio') {
            const channel = row.roles.channel
              ? parseChannel(row.roles.channel, place)
              : (recording?.channels.get(speaker) ?? fixedChannels.get(speaker));
            utterance.audio = { ...excerpt(0), channel: channel && channel - 1 };
          } else {
            const [seat, seats] = recording?.seats.length
              ? [recording.seats.indexOf(speaker), recording.seats.length]
              : [seatOrder.indexOf(seatRank(fixedSeats.get(speaker) ?? NaN)), seatOrder.length];
            utterance.face = { ...excerpt(recording?.offset ?? 0), seat: seat < 0 ? undefined : seat, seats };
          }
        });
      }
    }
  }

  const unseated = [...kept].filter(({ face }) => face && face.seats > 0 && face.seat === undefined);
  for (const [speaker, own] of groupBy(unseated, (each) => each.speaker ?? '')) {
    log.problems.push({
      file: own[0]!.file,
      row: own[0]!.row,
      cause: `${speaker ? `"${speaker}" has no seat` : 'seats are given, but no speaker is named'} (${own.length} rows).`,
      fix: 'Give the speaker a seat, or leave the rows out with where: { speaker: { not: [name] } }.',
    });
  }
}
