#!/usr/bin/env node
import { Command } from 'commander';
import manifest from '../../../package.json' with { type: 'json' };
import { engineFlag, list, number, withGridFlags, withStudyFlags, withSweepFlags, workersFlag } from './cli/flags.ts';
import type { Hooks } from './cli/run.ts';
import type * as api from './index.ts';

type Printers = typeof import('./cli/printers.ts');

/** The library is loaded only once there is work, so that --help and usage errors are instant. */
async function run<T>(work: (library: typeof api, hooks: Hooks) => Promise<T>, printer: (printers: Printers) => (result: T) => void): Promise<void> {
  const [{ runCommand }, library, printers] = await Promise.all([import('./cli/run.ts'), import('./index.ts'), import('./cli/printers.ts')]);
  await runCommand((hooks) => work(library, hooks), printer(printers));
}

const STUDY = 'a YAML study file, or just the utterance table';

const program = new Command('noisegrid')
  .description('How noisy is too noisy? Sweeps word errors, audio noise and face-tracking loss over models of your corpus.')
  .version(manifest.version)
  .exitOverride(({ exitCode }) => process.exit(exitCode && 2));

withSweepFlags(program.command('demo').description('simulate a small classroom, sweep it and write the report'), 'noisegrid-demo').action((options: api.SweepOptions) =>
  run(({ demo }, hooks) => demo({ ...options, ...hooks }), (print) => print.sweep),
);

program
  .command('init')
  .description('write a commented study.yaml from the files in a folder')
  .argument('<folder>', 'holds tables, transcripts, audio and OpenFace files')
  .option('--out <file>', 'default: <folder>/study.yaml')
  .action((folder: string, options: { out?: string }) => run(({ init }) => init(folder, options), (print) => print.draft));

withStudyFlags(program.command('audit').description('check every file, and measure the noise that the corpus already has').argument('<study>', STUDY)).action((study: string, options: api.RunOptions) =>
  run(({ audit }, hooks) => audit(study, { ...options, ...hooks }), (print) => print.audit),
);

withSweepFlags(program.command('sweep').description('train every model and score it over the noise grid').argument('<study>', STUDY)).action((study: string, options: api.SweepOptions) =>
  run(({ sweep }, hooks) => sweep(study, { ...options, ...hooks }), (print) => print.sweep),
);

program
  .command('report')
  .description('draw the report of a finished run again')
  .argument('<run>', 'the run folder')
  .action((folder: string) => run(({ report }) => report(folder), (print) => print.sweep));

program
  .command('simulate')
  .description('write a synthetic classroom as ordinary files')
  .argument('<folder>', 'a new or empty folder')
  .option('--pairs <n>', 'pairs of learners (default: 25)', number)
  .option('--utterances <n>', 'utterances in all (default: 9943)', number)
  .option('--seed <n>', '(default: 1)', number)
  .option('--text-signal <share>', 'how often confusion or conflict shows in the words (default: 0.7)', number)
  .option('--audio-signal <share>', 'and in the voice (default: 0.65)', number)
  .option('--face-signal <share>', 'and in the face (default: 0.6)', number)
  .option('--snr <dB>', "speech over the room's noise (default: 25)", number)
  .option('--snr-spread <dB>', 'how far a room may differ from that (default: 4)', number)
  .option('--face-loss <share>', 'how often a face is lost for an utterance (default: 0.15)', number)
  .addOption(workersFlag())
  .action((folder: string, options: api.SimulateOptions) => run(({ simulate }) => simulate(folder, options), (print) => print.simulation));

withGridFlags(program.command('profile').description("time each fusion's prediction, training step and grid scoring on one core").argument('[study]', 'take the sizes from this study'))
  .option('--models <names>', 'default: every fusion', list)
  .option('--widths <text,audio,face>', 'input widths, 0 to leave a modality out (default: 768,768,70)', (text) => list(text).map(number))
  .option('--sentences <n>', 'distinct sentences per utterance over the WER axis (default: one for each level)', number)
  .option('--classes <n>', '(default: 3)', number)
  .option('--batch <n>', '(default: 128)', number)
  .option('--time <ms>', 'for each timing (default: 1000)', number)
  .option('--against <file>', 'an earlier profile.json to compare with')
  .option('--out <dir>', 'default: noisegrid-runs/profile')
  .addOption(engineFlag('each that is installed'))
  .action((study: string | undefined, options: api.ProfileOptions) => run(({ profile }, hooks) => profile({ ...options, ...hooks, study }), (print) => print.profile));

await program.parseAsync();
