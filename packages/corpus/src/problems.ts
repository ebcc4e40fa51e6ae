import { relative } from 'node:path';

/** One thing wrong with a user's input. */
export interface Problem {
  file?: string;
  /** As a spreadsheet or editor numbers it, from 1. */
  row?: number;
  cause: string;
  fix: string;
}

export type Place = Pick<Problem, 'file' | 'row'>;

const SHOWN = 60;

/** A path as the user would type it from the working directory. */
export function shortPath(file: string): string {
  const short = relative('.', file);
  return short && short.length < file.length ? short : file;
}

export function describeProblem({ file, row, cause, fix }: Problem): string {
  const place = file ? `${shortPath(file)}${row ? `, row ${row}` : ''}: ` : '';
  return `${place}${cause} ${fix}`;
}

/** Bad input. The message lists the problems; the CLI prints it and exits with 2. */
export class InputError extends Error {
  override name = 'InputError';
  readonly problems: Problem[];

  constructor(problems: Problem | Problem[]) {
    const all = [problems].flat();
    // Each kind gets its turn, so that a thousand missing clips cannot hide one broken table.
    const seen = new Map<string, number>();
    const turn = (problem: Problem): number => {
      seen.set(problem.fix, (seen.get(problem.fix) ?? 0) + 1);
      return seen.get(problem.fix)!;
    };
    const shown = all
      .map((problem, at) => ({ problem, at, turn: turn(problem) }))
      .sort((a, b) => a.turn - b.turn)
      .slice(0, SHOWN)
      .sort((a, b) => a.at - b.at)
      .map(({ problem }) => describeProblem(problem));
    if (all.length > SHOWN) shown.push(`… and ${all.length - SHOWN} more.`);
    super(all.length === 1 ? shown[0] : [`${all.length} problems:`, ...shown].join('\n  '));
    this.problems = all;
  }
}

/** What went wrong, and what the user should know, while reading a corpus. */
export class Log {
  readonly problems: Problem[] = [];
  readonly notices: string[] = [];

  /** Runs `work`. Bad input is recorded and gives undefined, so that later files are checked too. */
  async attempt<T>(work: () => T | Promise<T>): Promise<T | undefined> {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      for (const problem of error.problems) this.problems.push(problem);
      return undefined;
    }
  }

  stopOnProblems(): void {
    if (this.problems.length > 0) throw new InputError(this.problems);
  }
}

/** `"a", "b", "c" and 4 more`, for messages. */
export function quoteSome(values: Iterable<string>, most = 6): string {
  const all = [...values];
  const shown = all.slice(0, most).map((value) => JSON.stringify(value.slice(0, 60)));
  return shown.join(', ') + (all.length > most ? ` and ${all.length - most} more` : '');
}
