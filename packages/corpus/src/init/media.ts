import { groupBy, type Utterance } from '../corpus.ts';
import { stemOf } from '../files.ts';
import type { MediaRole } from '../media.ts';
import { nameFinder } from '../names.ts';
import { quoteSome } from '../problems.ts';
import { BUILT_IN_TRACKER } from '../settings.ts';
import { counted, type Guess } from './draft.ts';
import type { Inventory } from './inventory.ts';

/** A row of `corpus.recordings`, by the recording's own name. */
type Listing = Map<string, Record<string, string>>;

function matchClips(guess: Guess, role: MediaRole, files: string[], utterances: Utterance[]): boolean {
  const ids = new Set(utterances.map(({ id }) => id));
  const clips = files.filter((file) => ids.has(stemOf(file)));
  if (clips.length <= Math.max(1, ids.size / 2)) return false;
  const pattern = clips[0]!.replace(/[^\\/]+(\.\w+)$/, '{id}$1');
  guess.set('clips', { ...guess.settings.clips, [role]: pattern }, 'files named after the ids');
  return true;
}

function matchRecordings(guess: Guess, role: MediaRole, files: string[], listing: Listing): void {
  const [only] = listing.keys();
  const recordingOf = listing.size === 1 && files.length === 1 ? () => only : nameFinder(listing.keys());
  const matches = groupBy(files, (file) => recordingOf(file));
  const without: string[] = [];
  const undecided: string[] = [];
  for (const [recording, row] of listing) {
    const [file, rival] = matches.get(recording) ?? [];
    if (!file) without.push(row.recording!);
    else if (rival) undecided.push(recording);
    else row[role] = file;
  }
  if (without.length > 0)
    guess.needs.push(
      `No ${role} file is named after ${without.length} of ${counted(listing.size, 'recording')} (${quoteSome(without, 3)}). Add any that exist under recordings.`,
    );
  if (undecided[0] !== undefined)
    guess.needs.push(
      `Several ${role} files fit ${counted(undecided.length, 'recording')}, such as ${quoteSome(matches.get(undecided[0])!.map(stemOf), 3)} for "${undecided[0]}". Choose one for each under recordings.`,
    );
  const spare = matches.get(undefined);
  if (spare)
    guess.notes.push(
      `Left out, as named after no recording: ${counted(spare.length, `${role} file`)} (${quoteSome(spare.map(stemOf), 3)}).`,
    );
}

function askForSeats(guess: Guess, listing: Listing, utterances: Utterance[]): void {
  const { clips, tracker } = guess.settings;
  const filmed = utterances.find(
    ({ recording, face }) =>
      listing.get(recording)!.openface || clips?.openface || tracker || face?.seats === 0,
  );
  if (!filmed || filmed.face?.seats) return;
  const present = utterances.filter(({ recording }) => recording === filmed.recording);
  const names = new Set(present.flatMap(({ speaker }) => speaker ?? []));
  if (tracker && names.size === 1) return;
  const speakers = quoteSome(names);
  const example =
    speakers && ` (in "${listing.get(filmed.recording)!.recording}" the speakers are ${speakers})`;
  guess.needs.push(
    `Say who sits at image left and right: add "left" and "right" to each recording${example}. Until then, faces are pooled.`,
  );
}

/** Finds a table that lists the recordings and their files. */
export function guessListing(guess: Guess, found: Inventory): void {
  const listing = found.tables.find(
    ({ roles }) =>
      roles.recording === 'recording' &&
      (roles.audio ?? roles.video ?? roles.openface) &&
      !roles.text &&
      !roles.label,
  );
  if (listing) guess.set('recordings', listing.file, 'this table lists the recordings');
  if (listing?.roles.video) guessTracker(guess, found);
}

/** Matches audio, video and OpenFace files to utterances or recordings by name. */
export function guessMedia(guess: Guess, found: Inventory, utterances: Utterance[]): void {
  const listing: Listing = new Map(
    utterances.map(({ recording, file }) => [recording, { recording: recording || stemOf(file) }]),
  );
  const given = {
    audio: utterances.some(({ audio }) => audio),
    video: found.tables.some(({ roles }) => roles.video) && utterances.some(({ face }) => face),
    openface: utterances.some(({ face }) => face),
  };
  // Tracks and sound that were taken from the videos already leave nothing for them to give.
  const needsVideo = found.audio.length === 0 || found.openface.length === 0;
  for (const role of ['audio', 'video', 'openface'] as const) {
    if (role === 'video' && !needsVideo) continue;
    if (found[role].length === 0 || given[role] || matchClips(guess, role, found[role], utterances)) continue;
    matchRecordings(guess, role, found[role], listing);
  }
  const rows = [...listing.values()];
  if (!guess.settings.recordings && rows.some(({ audio, video, openface }) => audio ?? video ?? openface))
    guess.set(
      'recordings',
      rows,
      'files matched to recordings by name; add offset (video time minus audio time) where the clocks differ',
    );
  if (guess.settings.clips?.video ?? rows.some(({ video }) => video)) guessTracker(guess, found);
  askForSeats(guess, listing, utterances);
}

/** Chooses the built-in tracker for a study that has videos, unless OpenFace has tracked them. */
export function guessTracker(guess: Guess, { openface }: Inventory): void {
  if (openface.length === 0)
    guess.set('tracker', BUILT_IN_TRACKER, 'there are videos, and no OpenFace files');
}

/** Finds ready-made face features, where there are no tracks. */
export function guessFeatures(guess: Guess, { features, openface }: Inventory): void {
  const faces =
    openface.length > 0 || guess.settings.tracker
      ? []
      : features.filter((file) => /face|au[_s]/i.test(stemOf(file)));
  const listener = faces.filter((file) => /listener/i.test(stemOf(file)));
  const speaker = faces.filter((file) => !listener.includes(file));
  if (speaker.length === 1)
    guess.set(
      'faces',
      { speaker, ...(listener.length === 1 && { listener }) },
      'these look like ready-made face features',
    );
  const unused = features.filter((file) => !guess.settings.faces || !faces.includes(file));
  if (unused.length > 0)
    guess.notes.push(
      `If ${quoteSome(unused.map(stemOf), 3)} are ready-made features, name them under faces or vectors.`,
    );
}
