import { shortPath, type Problem, type Utterance } from '@noisegrid/corpus';

/** A problem with a media file, naming the row that first uses the file. */
export const blame = (problem: Omit<Problem, 'file'>, { file, row }: Utterance, path: string): Problem => ({
  ...problem,
  file: path,
  cause: `${problem.cause.slice(0, -1)} (first used by ${shortPath(file)}, row ${row}).`,
});
