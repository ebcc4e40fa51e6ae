import { Log, shortPath, type Problem, type Utterance } from '@noisegrid/corpus';

/** What is wrong with a media file, and the place in a job's list of the first utterance that uses it. Saved tasks are keyed by contents, so it has no path. */
export interface BrokenFile {
  problem: Omit<Problem, 'file'>;
  place: number;
}

/** Reads a media file, or adds why it cannot be read to `broken`. */
export async function attemptRead<T>(
  read: () => Promise<T>,
  place: number,
  broken: BrokenFile[],
): Promise<T | undefined> {
  const log = new Log();
  const contents = await log.attempt(read);
  for (const problem of log.problems) broken.push({ problem, place });
  return contents;
}

/** A problem with a media file, naming the row that first uses the file. */
export const blame = (problem: BrokenFile['problem'], { file, row }: Utterance, path: string): Problem => ({
  ...problem,
  file: path,
  cause: `${problem.cause.slice(0, -1)} (first used by ${shortPath(file)}, row ${row}).`,
});
