import { InvalidArgumentError, Option, type Command } from 'commander';

export function number(text: string): number {
  if (text.trim() && Number.isFinite(Number(text))) return Number(text);
  throw new InvalidArgumentError('It must be a number.');
}

export const list = (text: string): string[] => text.split(',').map((item) => item.trim());

/** `wer=0.3,snr=10,face=speaker`, once for each cell. */
function cells(text: string, earlier: Record<string, string>[] = []): Record<string, string>[] {
  const pairs = text === 'clean' ? [] : list(text).map((part) => part.split('='));
  if (pairs.some((pair) => pair.length !== 2))
    throw new InvalidArgumentError('Write a cell as wer=0.3,snr=10,face=speaker, or as "clean".');
  return [...earlier, Object.fromEntries(pairs) as Record<string, string>];
}

/** `text=bert,audio=wav2vec` as an object. */
function pairs(text: string): Record<string, string | string[]> {
  const entries = list(text).map((part) => part.split(/=(.*)/s, 2));
  if (entries.some(([, value]) => !value))
    throw new InvalidArgumentError('Write it as name=value, with commas between several.');
  return Object.fromEntries(
    entries.map(([name, value]) => [name!, name === 'face' ? value!.split('+') : value!]),
  );
}

export const deviceFlag = (help = 'where pretrained encoders and recognisers run (default: cpu)'): Option =>
  new Option('--device <name>', help).choices(['cpu', 'gpu']);

export const noiseFlag = (): Option =>
  new Option('--noise <kinds>', 'such as text=paper,audio=pink').argParser(pairs);

export const detailsFlag = (): Option =>
  new Option('--details', "also print every model's scores and limits");

export const languageFlag = (): Option =>
  new Option('--language <code>', 'for Whisper, such as de (default: en)');

export const workersFlag = (): Option =>
  new Option('--workers <n>', 'worker threads (default: one for each core)').argParser(number);

export const engineFlag = (usual = 'onnx'): Option =>
  new Option('--engine <name>', `compiled, or eager on the optional tfjs-node (default: ${usual})`).choices([
    'onnx',
    'tfjs-node',
  ]);

/** The flags of every command that reads a study. */
export const withStudyFlags = (command: Command, out = 'noisegrid-runs/<study>'): Command =>
  command
    .option('--out <dir>', `where the results go (default: ${out})`)
    .option('--group <column>', 'the column that makes the groups')
    .option('--seed <n>', 'seed of noise, folds and training (default: 1)', number)
    .addOption(workersFlag());

export const withGridFlags = (command: Command): Command =>
  command
    .option('--wer <levels>', 'word error rates: from:to:step or a list (default: 0:1:0.01)')
    .option('--snr <levels>', 'speech over added noise in dB (default: clean,-10:30:1)')
    .option(
      '--face <levels>',
      'corners, or shares of frames such as 0.5 or 0.5/1 (default: both,speaker,listener,neither)',
    );

export const withSweepFlags = (command: Command, out?: string): Command =>
  withGridFlags(withStudyFlags(command, out))
    .option(
      '--models <names>',
      'such as text,late,tensor:text+audio (default: all that the corpus supports)',
      list,
    )
    .option('--training <names>', 'clean, mixed, matched (default: clean,mixed)', list)
    .option('--repeats <n>', 'average over this many seeds (default: 1)', number)
    .option('--tolerance <share>', 'share of the margin that a model may lose (default: 0.2)', number)
    .option('--floor <f1>', 'the score that a model must keep', number)
    .option('--target <class>', "judge by this class's F1 (default: macro-F1)")
    .addOption(detailsFlag())
    .option(
      '--by <columns>',
      'also split the scores by these columns, or by snr, posterior_snr or face_condition',
      list,
    )
    .option(
      '--within <column>',
      'train and test within each bin of a column, or of snr, posterior_snr or face_condition',
    )
    .option('--bin <dB>', 'the width of an observed-SNR bin (default: 5)', number)
    .option('--features <names>', 'such as text=bert,audio=wav2vec,face=gaze+pose', pairs)
    .addOption(noiseFlag())
    .option('--asr <name>', 'also score a built-in recogniser, such as whisper-base, at five SNRs')
    .addOption(languageFlag())
    .addOption(deviceFlag())
    .option(
      '--predictions <cell>',
      'write the predictions of a cell such as wer=0.3,snr=10; may be repeated',
      cells,
    )
    .addOption(engineFlag());
