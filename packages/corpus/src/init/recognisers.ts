import { dirname, relative } from 'node:path';
import { groupBy, type Utterance } from '../corpus.ts';
import { extensionOf, stemOf } from '../files.ts';
import { nameFinder, nameWithout } from '../names.ts';
import { quoteSome } from '../problems.ts';
import { counted, type Guess } from './draft.ts';
import type { Talk } from './talk.ts';

/** Of one output saved in several formats, the first of these is read. JSON has the words' own times. */
const FORMATS = ['json', 'vtt', 'srt', 'tsv'];

const rankOf = ({ file }: Talk): number =>
  FORMATS.includes(extensionOf(file)) ? FORMATS.indexOf(extensionOf(file)) : FORMATS.length;

/** Names a recogniser for each set of files whose paths differ only in the recording. */
export function guessRecognisers(guess: Guess, heard: Talk[], utterances: Utterance[], folder: string): void {
  const recordings = new Set(utterances.map(({ recording }) => recording));
  const recordingOf = nameFinder(recordings);
  const clips = new Set(
    utterances.flatMap(({ id, audio }) => (audio?.alone ? [id, stemOf(audio.file)] : [id])),
  );
  const fits = ({ file, table }: Talk): boolean => {
    if (table) return table.roles.id === 'id';
    return recordings.size === 1 || recordingOf(file) !== undefined || clips.has(stemOf(file));
  };
  const sourceOf = ({ file }: Talk): string => {
    const recording = recordingOf(file);
    const path = relative(folder, recording ? file.replace(/\.\w+$/, '') : dirname(file));
    return nameWithout(path, recording ? [recording] : []).join('-');
  };

  const sources = [...groupBy(heard.filter(fits), sourceOf)].map(([source, talks]) => {
    const formats = [
      ...groupBy(
        talks.toSorted((a, b) => rankOf(a) - rankOf(b)),
        ({ file }) => extensionOf(file),
      ),
    ];
    const [extension, files] = formats.sort(([, a], [, b]) => b.length - a.length)[0]!;
    return [source ? `${source}-${extension}` : extension, files.map(({ file }) => file)] as const;
  });
  if (sources.length > 0)
    guess.set(
      'asr',
      Object.fromEntries(sources),
      "taken for recognisers' output, and matched to utterances by time",
    );
  const strays = heard.filter((talk) => !fits(talk)).map(({ file }) => relative(folder, file));
  if (strays.length > 0)
    guess.notes.push(
      `Left out, as named after no recording: ${counted(strays.length, 'file')} of captions or a recogniser's output (${quoteSome(strays, 3)}).`,
    );
}
