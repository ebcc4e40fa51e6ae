import { shortPath } from './problems.ts';

/** A word as a POSIX shell must be given it to take it as text. */
export const posixWord = (word: string): string =>
  /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

/** Double quotes serve cmd and PowerShell alike. Only PowerShell can keep `$`, `%` and backticks as text, in single quotes. */
function windowsWord(word: string): string {
  if (/^[\w+=:./\\-]+$/.test(word)) return word;
  if (/[$`"]|%.*%/.test(word)) return `'${word.replaceAll("'", "''")}'`;
  return `"${word.replace(/\\+$/, '$&$&')}"`;
}

/** A word in a command that the user may paste into their shell. */
export const shellWord = (word: string, platform = process.platform): string =>
  platform === 'win32' ? windowsWord(word) : posixWord(word);

/** A path in such a command. */
export const pathArgument = (file: string): string => shellWord(shortPath(file).replace(/^-/, './-'));
