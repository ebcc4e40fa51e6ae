import { InputError, type Problem } from './problems.ts';

export const DISK_FULL = 'the disk is full.';

const RESUME = 'run the same command again; finished work is kept.';
const ELSEWHERE = 'Choose another --out.';

const FULL = { cause: DISK_FULL, fix: `Free some space and ${RESUME}` };
const NOT_A_FOLDER = { cause: 'a file is there, where a folder is needed.', fix: ELSEWHERE };
const LOCKED = {
  cause: 'it cannot be written: it is read-only, or another program has it open.',
  fix: `Close it in the spreadsheet, or choose another --out, and ${RESUME}`,
};

const BY_CODE: Record<string, Pick<Problem, 'cause' | 'fix'>> = {
  ENOSPC: FULL,
  EDQUOT: FULL,
  ENOTDIR: NOT_A_FOLDER,
  EEXIST: NOT_A_FOLDER,
  EBUSY: LOCKED,
  EPERM: LOCKED,
  EACCES: { cause: 'no permission to write there.', fix: ELSEWHERE },
  EROFS: { cause: 'its disk is read-only.', fix: ELSEWHERE },
  EISDIR: { cause: 'a folder is there, where a file is needed.', fix: ELSEWHERE },
  ENOENT: { cause: 'no such folder can be made.', fix: ELSEWHERE },
  ENAMETOOLONG: { cause: 'its name is too long.', fix: ELSEWHERE },
  ELOOP: { cause: 'its links go round in a loop.', fix: ELSEWHERE },
};

/** Runs `write`, and turns a failure of the file system into bad input that names `file`. */
export async function writing<T>(file: string, write: () => Promise<T>): Promise<T> {
  try {
    return await write();
  } catch (error) {
    const problem = BY_CODE[(error as NodeJS.ErrnoException).code ?? ''];
    throw problem ? new InputError({ file, ...problem }) : error;
  }
}
