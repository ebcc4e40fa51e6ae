import { stemOf } from '../files.ts';
import { nameParts } from '../names.ts';
import type { Talk } from './talk.ts';

/** Runs of this many words seldom recur by chance, and most outlast light edits and other line breaks. */
const RUN = 4;

/** A file with fewer different runs than this, such as a list of set sentences, may repeat another by design. */
const FEW_RUNS = 30;

/** A file with this share of its runs in other files is a copy of them. */
const COPIED = 0.4;

function runsOf({ words }: Talk): Set<string> {
  const count = Math.max(1, words.length - RUN + 1);
  return new Set(Array.from({ length: count }, (_, start) => words.slice(start, start + RUN).join(' ')));
}

const nameOf = ({ file }: Talk): string => nameParts(stemOf(file)).join(' ');

const shareIn = (runs: Set<string>, known: Set<string>): number =>
  [...runs].filter((run) => known.has(run)).length / runs.size;

/** The talk of some files, in which to look for copies of it. */
export class KnownTalk {
  readonly #runs = new Set<string>();
  readonly #byName = new Map<string, Talk>();

  add(talk: Talk): void {
    for (const run of runsOf(talk)) this.#runs.add(run);
    this.#byName.set(nameOf(talk), talk);
  }

  /** The share of a file's talk that is known, from 0 to 1. */
  shareOf(talk: Talk): number {
    return shareIn(runsOf(talk), this.#runs);
  }

  /** Whether a file repeats known talk, whatever its name, format, speakers and times. A short one needs the same name too. */
  holds(talk: Talk): boolean {
    const runs = runsOf(talk);
    if (runs.size >= FEW_RUNS) return shareIn(runs, this.#runs) >= COPIED;
    const namesake = this.#byName.get(nameOf(talk));
    if (!namesake) return false;
    const named = talk.speakers.size > 0 && namesake.speakers.size > 0;
    if (named && ![...talk.speakers].some((speaker) => namesake.speakers.has(speaker))) return false;
    return shareIn(runs, runsOf(namesake)) >= COPIED;
  }
}
