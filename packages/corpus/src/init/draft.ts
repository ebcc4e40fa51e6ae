import { groupBy } from '../corpus.ts';
import { describeProblem, type Problem } from '../problems.ts';
import type { CorpusSettings } from '../settings.ts';

/** A study's `corpus` section as far as it can be guessed. Its paths are still absolute. */
export class Guess {
  readonly settings: CorpusSettings = { utterances: [] };
  /** Why each key is as it is. */
  readonly reasons: Partial<Record<keyof CorpusSettings, string>> = {};
  /** What the user must still settle. */
  readonly needs: string[] = [];
  /** What was found and not used, and what else is worth knowing. */
  readonly notes: string[] = [];

  set<Key extends keyof CorpusSettings>(key: Key, value: CorpusSettings[Key], reason: string): void {
    this.settings[key] = value;
    this.reasons[key] = reason;
  }

  /** Adds to `columns`, with one more reason. */
  addColumns(columns: CorpusSettings['columns'], reason: string): void {
    const reasons = new Set([this.reasons.columns ?? [], reason].flat());
    this.set('columns', { ...this.settings.columns, ...columns }, [...reasons].join('; '));
  }
}

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** One line for each kind of problem: its first case, and how many more there are. */
export function summarise(problems: Problem[]): string[] {
  const kinds = groupBy(problems, ({ fix }) => fix.replaceAll(/"[^"]*"|\S*[\\/.]\w+/g, ''));
  return Array.from(kinds.values(), ([first, ...others]) => {
    const more = others.length > 0 ? ` (And ${others.length} more like it.)` : '';
    return describeProblem(first!) + more;
  });
}
