import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { canonical } from '../cells.ts';
import { groupBy, type Utterance } from '../corpus.ts';
import { conversion } from '../decoders.ts';
import { extensionOf, stemOf } from '../files.ts';
import { loadCorpus } from '../load.ts';
import { nameFinder, nameParts } from '../names.ts';
import { describeProblem, InputError, quoteSome } from '../problems.ts';
import type { CorpusSettings } from '../settings.ts';
import type { FoundTable, Inventory } from './inventory.ts';

/** A study's `corpus` section as far as it can be guessed. Its paths are still absolute. */
export interface Guess {
  settings: CorpusSettings;
  /** Why each key is as it is. */
  reasons: Partial<Record<keyof CorpusSettings, string>>;
  /** What the user must still settle. */
  needs: string[];
}

const count = (files: unknown[]): string => `${files.length} ${files.length === 1 ? 'file' : 'files'}`;

/** Of tables that have the same columns, the set that scores highest. */
function bestSet(tables: FoundTable[], score: (roles: FoundTable['roles']) => number): FoundTable[] {
  const sets = [...groupBy(tables, ({ columns }) => columns.toSorted().join()).values()].filter(
    ([first]) => score(first!.roles) > 0,
  );
  const rows = (set: FoundTable[]): number => set.reduce((sum, table) => sum + table.rows.length, 0);
  return sets.sort((a, b) => score(b[0]!.roles) - score(a[0]!.roles) || rows(b) - rows(a))[0] ?? [];
}

/** A tier holds labels if its name says so, or if its annotations keep repeating a few short texts. */
function labelTiers({ annotations }: Inventory): string[] {
  const byName = groupBy(
    annotations.flatMap(({ tiers }) => tiers),
    ({ name }) => name,
  );
  const named = [...byName.keys()].filter((name) =>
    nameParts(name).some((part) => /^(labels?|codes?|coding|acts?|tags?|states?|emotions?)$/.test(part)),
  );
  if (named.length > 0) return named;
  return [...byName].flatMap(([name, tiers]) => {
    const texts = tiers.flatMap((tier) => tier.annotations.map(({ text }) => canonical(text)));
    const kinds = new Set(texts);
    return kinds.size > 1 &&
      kinds.size <= Math.min(12, texts.length / 5) &&
      texts.every((text) => text.split(' ').length <= 2)
      ? [name]
      : [];
  });
}

function guessSource(found: Inventory, folder: string): Guess {
  const spoken = bestSet(found.tables, ({ text, label, audio, recording }) =>
    text ? 2 + Number(Boolean(label)) : Number(Boolean(label && audio && !recording)),
  );
  const captions = [...groupBy(found.captions, (file) => `${dirname(file)} ${extensionOf(file)}`).values()];
  const human =
    captions.find(([file]) => !/asr|whisper|auto|\.json$/i.test(file!.slice(folder.length))) ?? captions[0];
  const coded = bestSet(
    found.tables.filter((table) => !spoken.includes(table)),
    ({ label, id, start, end }) => Number(Boolean(label && (id ?? (start && end)))),
  );
  const useTables =
    spoken.length > 0 && (spoken[0]!.roles.label !== undefined || found.annotations.length === 0);
  const utterances = useTables
    ? spoken.map(({ file }) => file)
    : found.annotations.length > 0
      ? found.annotations.map(({ file }) => file)
      : (human ?? coded.map(({ file }) => file));
  if (utterances.length === 0) {
    throw new InputError([
      ...found.log.problems,
      {
        file: folder,
        cause: 'it holds no table of utterances and no transcript.',
        fix: 'Add a table with "text" or "label", or ELAN, TextGrid, WebVTT or SRT files.',
      },
    ]);
  }

  const guess: Guess = {
    settings: { utterances },
    reasons: { utterances: `the utterances are in ${count(utterances)}` },
    needs: [],
  };
  if (existsSync(join(folder, 'simulation.json')))
    [guess.settings.synthetic, guess.reasons.synthetic] = [true, 'the simulator wrote this folder'];
  const own = useTables ? spoken : coded.filter(({ file }) => utterances.includes(file));
  const tiers = own.length > 0 ? [] : labelTiers(found);
  const labelTables = own[0]?.roles.label || tiers.length > 0 ? [] : coded;
  if (tiers.length > 0)
    [guess.settings.labels, guess.reasons.labels] = [{ tier: tiers }, 'these tiers look like labels'];
  else if (labelTables.length > 0)
    [guess.settings.labels, guess.reasons.labels] = [
      { table: labelTables.map(({ file }) => file) },
      'labels are matched to utterances by time, or else by id',
    ];
  const renamed = Object.entries({ ...labelTables[0]?.roles, ...own[0]?.roles }).filter(
    ([role, column]) => role !== column,
  );
  if (renamed.length > 0)
    [guess.settings.columns, guess.reasons.columns] = [
      Object.fromEntries(renamed),
      'columns with other names than ours',
    ];

  const recognised = captions.filter((files) => files !== utterances);
  if (recognised.length > 0) {
    const nameOf = ([file]: string[]): string =>
      dirname(file!) === folder ? extensionOf(file!) : `${stemOf(dirname(file!))}-${extensionOf(file!)}`;
    guess.settings.asr = Object.fromEntries(recognised.map((files) => [nameOf(files), files]));
    guess.reasons.asr = "taken for recognisers' output, and matched to utterances by time";
  }
  const listing = found.tables.find(
    ({ roles }) =>
      roles.recording === 'recording' && (roles.audio ?? roles.openface) && !roles.text && !roles.label,
  );
  if (listing)
    [guess.settings.recordings, guess.reasons.recordings] = [listing.file, 'this table lists the recordings'];
  return guess;
}

/** With a file for each speaker, the part of the files' names that a group's speakers share. */
function groupPattern(utterances: Utterance[]): string | undefined {
  const stems = [...new Set(utterances.map(({ file }) => stemOf(file)))];
  return ['^(.*)[-_ .][^-_ .]+$', '^(.*\\d)\\D+$'].find((pattern) => {
    const groups = groupBy(stems, (stem) => new RegExp(pattern).exec(stem)?.[1]);
    return (
      !groups.has(undefined) && groups.size > 1 && [...groups.values()].every(({ length }) => length > 1)
    );
  });
}

function matchMedia({ settings, reasons, needs }: Guess, found: Inventory, utterances: Utterance[]): void {
  const ids = new Set(utterances.map(({ id }) => id));
  const byRecording = groupBy(utterances, ({ recording }) => recording);
  const recordingOf = nameFinder(byRecording.keys());
  const rows = new Map(
    [...byRecording.keys()].map((recording): [string, Record<string, string>] => [
      recording,
      { recording: recording || stemOf(utterances[0]!.file) },
    ]),
  );
  for (const [role, files] of [
    ['audio', found.audio],
    ['openface', found.openface],
  ] as const) {
    if (files.length === 0 || utterances.some((each) => (role === 'audio' ? each.audio : each.face)))
      continue;
    const clips = files.filter((file) => ids.has(stemOf(file)));
    if (clips.length > Math.max(1, ids.size / 2)) {
      settings.clips = { ...settings.clips, [role]: clips[0]!.replace(/[^\\/]+(\.\w+)$/, '{id}$1') };
      reasons.clips = 'files named after the ids';
      continue;
    }
    const matches = groupBy(files, (file) =>
      byRecording.size === 1 && files.length === 1 ? utterances[0]!.recording : recordingOf(file),
    );
    for (const [recording, row] of rows) {
      const own = matches.get(recording) ?? [];
      if (own.length === 1) row[role] = own[0]!;
      else
        needs.push(
          own.length === 0
            ? `No ${role} file is named after the recording "${row.recording}".`
            : `Choose the ${role} file of "${row.recording}" from ${quoteSome(own.map(stemOf))}.`,
        );
    }
    if (matches.has(undefined))
      needs.push(
        `These ${role} files match no recording and are not used: ${quoteSome(matches.get(undefined)!.map(stemOf))}.`,
      );
  }
  if (!settings.recordings && [...rows.values()].some(({ audio, openface }) => audio ?? openface)) {
    settings.recordings = [...rows.values()];
    reasons.recordings =
      'files matched to recordings by name; add offset (video time minus audio time) where the clocks differ';
  }
  const filmed = [...rows].filter(
    ([name, row]) =>
      row.openface ??
      (settings.clips?.openface || byRecording.get(name)!.some(({ face }) => face?.seats === 0)),
  );
  if (filmed.length > 0) {
    const speakers = quoteSome(
      new Set(byRecording.get(filmed[0]![0])!.flatMap(({ speaker }) => speaker ?? [])),
    );
    needs.push(
      `Say who sits at image left and right: add "left" and "right" to each recording${speakers && ` (in "${filmed[0]![1].recording}" the speakers are ${speakers})`}. Until then, faces are pooled.`,
    );
  }
}

/** Guesses a study from a folder's files, and tries the guess by loading it. */
export async function guessStudy(found: Inventory, folder: string): Promise<Guess> {
  const guess = guessSource(found, folder);
  const { settings, reasons, needs } = guess;
  let { utterances } = await loadCorpus({ ...settings, asr: undefined }, folder);
  const pattern = utterances.every(({ group }) => !group) && groupPattern(utterances);
  if (pattern) {
    settings.columns = { ...settings.columns, group: { from: 'file', match: pattern } };
    reasons.columns =
      "each file seems to be one speaker's, so the group is the part of its name that others share";
    ({ utterances } = await loadCorpus({ ...settings, asr: undefined }, folder));
  }
  matchMedia(guess, found, utterances);

  const faces =
    found.openface.length > 0 ? [] : found.features.filter((file) => /face|au[_s]/i.test(stemOf(file)));
  const [listener, speaker] = [
    faces.filter((file) => /listener/i.test(stemOf(file))),
    faces.filter((file) => !/listener/i.test(stemOf(file))),
  ];
  if (speaker.length === 1)
    [settings.faces, reasons.faces] = [
      { speaker, ...(listener.length === 1 && { listener }) },
      'these look like ready-made face features',
    ];
  const unused = found.features.filter((file) => !settings.faces || !faces.includes(file));
  if (unused.length > 0)
    needs.push(
      `If ${quoteSome(unused.map(stemOf), 3)} are ready-made features, name them under faces or vectors.`,
    );
  if (found.audio.length === 0 && found.unreadableMedia[0])
    needs.push(
      `The sound of ${count(found.unreadableMedia)} cannot be read as it is. ${conversion(found.unreadableMedia[0])}`,
    );

  const corpus = await loadCorpus(settings, folder);
  const blank = corpus.utterances.filter(({ label }) => !label).length;
  if (corpus.classes.length === 0)
    needs.push(
      'No labels were found. Set columns.label, labels.tier or labels.table; "audit" works without them.',
    );
  else if (blank > 0)
    needs.push(
      `${blank} of ${corpus.utterances.length} utterances have no label. Set labels.blank to the class that means, or to "drop".`,
    );
  if (corpus.utterances.every(({ group }) => !group))
    needs.push(
      'No groups were found. Set columns.group to what folds must keep together, such as the pair or the speaker.',
    );
  needs.push(
    ...corpus.log.notices,
    ...[...found.log.problems, ...corpus.log.problems].slice(0, 20).map(describeProblem),
  );
  reasons.utterances += `: ${corpus.utterances.length} utterances, ${new Set(corpus.utterances.map(({ group }) => group).filter(Boolean)).size} groups, classes ${quoteSome(corpus.classes) || 'unknown'}`;
  return guess;
}
