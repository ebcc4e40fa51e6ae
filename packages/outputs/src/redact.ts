import { dirname, isAbsolute, relative, sep } from 'node:path';
import { shortPath } from '@noisegrid/corpus';
import type { Survey } from '@noisegrid/inputs';

/** Takes speakers' names, and paths outside the study, out of what a report or summary holds. */
export interface Redactor {
  /** For the name of a group, a recording or a bin. */
  name: (text: string) => string;
  /** For a path as the study gives it. One outside the study's folder keeps only its last part. */
  path: (path: string) => string;
  /** For a sentence, in which users' values are quoted. */
  message: (text: string) => string;
}

/** Words that say what someone is, and not who. */
const ROLES =
  /^(speaker|listener|teacher|tutor|student|learner|child|adult|parent|doctor|patient|participant|left|middle|right|male|female)$/;

const WORD = /\p{L}[\p{L}\p{M}]+/gu;

/** The folders of an absolute path, or of one that climbs out of its folder. */
const OUTER_FOLDERS = /(?<=^|[\s"'(])(?:[a-z]:|~|\.\.)?[\\/](?:[^\s"\\/]*[\\/])*(?=[^\s"\\/])/gi;

/** A number for each word of each speaker's name. A name with a digit in it is a code already. */
function speakerNumbers({ corpus, study }: Survey): Map<string, number> {
  const speakers = new Set([
    ...corpus.utterances.map(({ speaker = '' }) => speaker),
    ...Object.keys(study.corpus.seats ?? {}),
  ]);
  const numbers = new Map<string, number>();
  for (const [number, speaker] of [...speakers]
    .filter((name) => name && !/\d/.test(name))
    .sort()
    .entries())
    for (const word of speaker.toLowerCase().match(WORD) ?? [])
      if (!ROLES.test(word)) numbers.set(word, number + 1);
  return numbers;
}

export function redactorOf(survey: Survey): Redactor {
  const { folder } = survey.study;
  const numbers = speakerNumbers(survey);
  const name = (text: string): string =>
    text
      .normalize('NFC')
      .replaceAll(WORD, (word) =>
        numbers.has(word.toLowerCase()) ? `speaker${numbers.get(word.toLowerCase())}` : word,
      );

  function within(path: string): string {
    const inner = (isAbsolute(path) ? relative(folder, path) : path).replaceAll('\\', '/');
    const isOutside = /^(\.\.\/|~|\/|[a-z]:)/i.test(inner);
    return isOutside ? inner.slice(inner.lastIndexOf('/') + 1) : inner;
  }

  // Known folders go first, since they may have spaces in them.
  const folders = new Set(
    [folder, ...Array.from(survey.hashes.keys(), dirname)].flatMap((known) => [known, shortPath(known)]),
  );
  const prefixes = [...folders].map((known) => known + sep).sort((a, b) => b.length - a.length);
  function message(text: string): string {
    const local = prefixes
      .reduce((rest, prefix) => rest.replaceAll(prefix, ''), text)
      .replaceAll(OUTER_FOLDERS, '');
    return local.replaceAll(/"[^"]*"|\S+\.\p{L}\w{1,7}\b/gu, name);
  }
  return { name, path: (path) => name(within(path)), message };
}
