import { dirname, relative } from 'node:path';
import { compareText, groupBy } from '../corpus.ts';
import { stemOf } from '../files.ts';
import { nameFinder, nameParts } from '../names.ts';
import { InputError, quoteSome } from '../problems.ts';
import { KnownTalk } from './copies.ts';
import { counted, type Guess } from './draft.ts';
import type { Inventory } from './inventory.ts';
import { findTalk, type Talk } from './talk.ts';

const SPARE = /^(copy|copies|old|backup|bak|archive|draft|tmp|temp)$/;

/** Captions that share more than this with the transcript were made from it: no recogniser is so good. */
const VERBATIM = 0.97;

/** Orders by the first score that differs, highest first. */
function byScores<T>(scoresOf: (item: T) => (number | boolean)[]): (a: T, b: T) => number {
  return (a, b) => {
    const rival = scoresOf(b);
    return (
      scoresOf(a)
        .map((score, place) => Number(rival[place]) - Number(score))
        .find(Boolean) ?? 0
    );
  };
}

/** A person's transcript comes before a recogniser's, then the one that says most. */
function layoutScores(talks: Talk[]): (number | boolean)[] {
  const { recognised, kind, table, timed, file } = talks[0]!;
  return [
    !recognised,
    !table || Boolean(table.roles.text),
    talks.some(({ labelled }) => labelled),
    kind === 'annotations',
    timed,
    talks.some(({ speakers }) => speakers.size > 0),
    kind !== 'captions',
    file.endsWith('.json'),
    talks.reduce((sum, { words }) => sum + words.length, 0),
  ];
}

/** Of the copies of a meeting, the first is kept: not one named as a spare, then one that has media, then the fullest folder's. */
function inOrderOfTrust(talks: Talk[], { folder, audio, video, openface }: Inventory): Talk[] {
  const stemFor = nameFinder(talks.map(({ file }) => stemOf(file)));
  const withMedia = new Set([...audio, ...video, ...openface].map((file) => stemFor(file)));
  const foldersWithMedia = new Set(
    talks.filter(({ file }) => withMedia.has(stemOf(file))).map(({ file }) => dirname(file)),
  );
  const byFolder = groupBy(talks, ({ file }) => dirname(file));
  const isSpare = (file: string): boolean =>
    nameParts(relative(folder, file)).some((part) => SPARE.test(part));
  const scores = new Map(
    talks.map((talk) => [
      talk,
      [
        talk.labelled,
        !isSpare(talk.file),
        foldersWithMedia.has(dirname(talk.file)),
        byFolder.get(dirname(talk.file))!.length,
      ],
    ]),
  );
  const byTrust = byScores((talk: Talk) => scores.get(talk)!);
  return talks.toSorted(
    (a, b) => byTrust(a, b) || compareText(dirname(a.file), dirname(b.file)) || a.file.length - b.file.length,
  );
}

/** Picks one copy of the talk. Returns its files, and the files that seem to be recognisers' output for it. */
export function guessUtterances(guess: Guess, found: Inventory): { chosen: Talk[]; heard: Talk[] } {
  const { folder } = found;
  const talks = findTalk(found);
  const layouts = [...groupBy(talks, ({ layout, recognised }) => `${layout} ${recognised}`).values()];
  const [best] = layouts.sort(byScores(layoutScores));
  if (!best) {
    throw new InputError([
      ...found.log.problems,
      {
        file: folder,
        cause: 'it holds no table of utterances and no transcript.',
        fix: 'Add a table with "text" or "label", or ELAN, TextGrid, WebVTT or SRT files.',
      },
    ]);
  }

  const known = new KnownTalk();
  const kept = new Set<Talk>();
  for (const talk of inOrderOfTrust(best, found)) {
    if (known.holds(talk)) continue;
    kept.add(talk);
    if (talks.length > 1) known.add(talk);
  }
  const chosen = best.filter((talk) => kept.has(talk));
  guess.set(
    'utterances',
    chosen.map(({ file }) => file),
    `the utterances are in ${counted(chosen.length, 'file')}`,
  );
  const byHand = !best[0]!.recognised;
  if (!byHand)
    guess.notes.push(
      "The only transcript seems to be a recogniser's, so its word errors cannot be measured.",
    );

  const isHeard = (talk: Talk): boolean =>
    byHand &&
    (talk.recognised || (talk.kind === 'captions' && !best.includes(talk) && known.shareOf(talk) < VERBATIM));
  const others = groupBy(
    talks.filter((talk) => !kept.has(talk)),
    (talk) => {
      if (isHeard(talk)) return 'heard';
      return known.holds(talk) ? 'copies' : 'unused';
    },
  );
  const list = (files: Talk[]): string =>
    `${counted(files.length, 'file')} (${quoteSome(
      files.map(({ file }) => relative(folder, file)),
      3,
    )})`;
  if (others.has('copies'))
    guess.notes.push(
      `Left out, as copies of the same talk: ${list(others.get('copies')!)}. Check that the right copy is used.`,
    );
  if (others.has('unused'))
    guess.notes.push(
      `Left out, as other talk in another layout: ${list(others.get('unused')!)}. Add any that belong to utterances.`,
    );
  return { chosen, heard: others.get('heard') ?? [] };
}
