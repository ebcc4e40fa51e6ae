#!/usr/bin/env node
import { Command, Option } from 'commander';
import manifest from '../../../package.json' with { type: 'json' };
import {
  detailsFlag,
  deviceFlag,
  engineFlag,
  languageFlag,
  list,
  noiseFlag,
  number,
  withGridFlags,
  withStudyFlags,
  withSweepFlags,
  workersFlag,
} from './cli/flags.ts';
import { run, STUDY, sweepPrinter, type Details } from './cli/launch.ts';
import { addSweepCommand } from './cli/sweep-command.ts';
import type * as api from './index.ts';

const program = new Command('noisegrid')
  .description(
    'How noisy is too noisy? Sweeps word errors, audio noise and face-tracking loss over models of your corpus.',
  )
  .version(manifest.version)
  .exitOverride(({ exitCode }) => process.exit(exitCode && 2));

withSweepFlags(
  program.command('demo').description('simulate a small classroom, sweep it and write the report'),
  'noisegrid-demo',
).action((options: api.SweepOptions & Details) =>
  run(({ demo }, hooks) => demo({ ...options, ...hooks }), sweepPrinter(options)),
);

program
  .command('init')
  .description('write a commented study.yaml from the files in a folder')
  .argument('<folder>', 'holds tables, transcripts, audio, video and OpenFace files')
  .option('--out <file>', 'default: <folder>/study.yaml')
  .action((folder: string, options: { out?: string }) =>
    run(
      ({ init }) => init(folder, options),
      (print) => print.draft,
    ),
  );

withStudyFlags(
  program
    .command('audit')
    .description('check every file, and measure the noise that the corpus already has')
    .argument('<study>', STUDY),
).action((study: string, options: api.RunOptions) =>
  run(
    ({ audit }, hooks) => audit(study, { ...options, ...hooks }),
    (print) => print.audit,
  ),
);

addSweepCommand(program);

withStudyFlags(
  program
    .command('paper')
    .description("run the paper's experiments on this corpus")
    .argument('<study>', STUDY),
  'noisegrid-runs/<study>-paper',
)
  .option('--no-pretrained', 'leave out BERT, RoBERTa and Wav2Vec')
  .option('--repeats <n>', 'average over this many seeds (default: 1)', number)
  .addOption(deviceFlag())
  .addOption(engineFlag())
  .action((study: string, options: api.PaperOptions) =>
    run(
      ({ paper }, hooks) => paper(study, { ...options, ...hooks }),
      (print) => print.paper,
    ),
  );

program
  .command('export')
  .description('train one model of a run on the whole corpus, and write it for deployment')
  .argument('<run>', 'the run folder')
  .requiredOption('--model <name>', 'one of its models')
  .option('--training <name>', 'clean or mixed (default: mixed if the run has it)')
  .option('--out <dir>', 'default: <run>/models/<model>-<training>')
  .addOption(workersFlag())
  .addOption(deviceFlag())
  .action((folder: string, options: api.ExportOptions) =>
    run(
      ({ exportModel }, hooks) => exportModel(folder, { ...options, ...hooks }),
      (print) => print.exported,
    ),
  );

program
  .command('predict')
  .description('label new recordings with an exported model')
  .argument('<model>', 'the folder that export wrote')
  .argument('<study>', STUDY)
  .option('--wer <rate>', 'the WER that the text is expected to have (default: 0)', number)
  .option('--out <path>', 'a CSV file or a folder (default: noisegrid-runs/<study>/labels.csv)')
  .addOption(workersFlag())
  .addOption(deviceFlag())
  .action((model: string, study: string, options: api.PredictOptions) =>
    run(
      ({ predict }, hooks) => predict(model, study, { ...options, ...hooks }),
      (print) => print.predictions,
    ),
  );

withStudyFlags(
  program
    .command('corrupt')
    .description("write one cell's noisy corpus as a study, for other tools")
    .argument('<study>', STUDY),
  'noisegrid-runs/<study>-<cell>',
)
  .option('--wer <level>', '(default: 0)')
  .option('--snr <level>', '(default: clean)')
  .option('--face <level>', '(default: both)')
  .addOption(
    new Option('--condition <name>', "one of the study's; --snr picks among its SNRs").conflicts([
      'wer',
      'face',
    ]),
  )
  .addOption(deviceFlag())
  .addOption(noiseFlag())
  .action((study: string, options: api.CorruptOptions) =>
    run(
      ({ corrupt }, hooks) => corrupt(study, { ...options, ...hooks }),
      (print) => print.corrupted,
    ),
  );

withStudyFlags(
  program
    .command('transcribe')
    .description("write a built-in recogniser's output, as a table that corpus.asr reads")
    .argument('<study>', STUDY),
)
  .requiredOption('--asr <name>', 'whisper-tiny, whisper-base, whisper-small, wav2vec, a hub id or a folder')
  .addOption(languageFlag())
  .addOption(deviceFlag())
  .action((study: string, options: api.TranscribeOptions) =>
    run(
      ({ transcribe }, hooks) => transcribe(study, { ...options, ...hooks }),
      (print) => print.transcript,
    ),
  );

withStudyFlags(
  program
    .command('track')
    .description('track the faces in the videos, and show who was found in which seat')
    .argument('<study>', STUDY),
).action((study: string, options: api.RunOptions) =>
  run(
    ({ track }, hooks) => track(study, { ...options, ...hooks }),
    (print) => print.tracks,
  ),
);

program
  .command('report')
  .description('draw the report of a finished run again')
  .argument('<run>', 'the run folder')
  .addOption(detailsFlag())
  .action((folder: string, options: Details) =>
    run(({ report }, hooks) => report(folder, hooks), sweepPrinter(options)),
  );

program
  .command('clean')
  .description("delete a run's working data, which holds the corpus's words; the results and report remain")
  .argument('<run>', 'the run folder')
  .action((folder: string) =>
    run(
      ({ clean }) => clean(folder),
      (print) => print.cleaned,
    ),
  );

program
  .command('simulate')
  .description('write a synthetic classroom as ordinary files')
  .argument('<folder>', 'a new or empty folder')
  .option('--pairs <n>', 'pairs of learners (default: 25)', number)
  .option('--utterances <n>', 'utterances in all (default: 9943)', number)
  .option('--seed <n>', '(default: 1)', number)
  .option(
    '--text-signal <share>',
    'how often confusion or conflict shows in the words (default: 0.7)',
    number,
  )
  .option('--audio-signal <share>', 'and in the voice (default: 0.65)', number)
  .option('--face-signal <share>', 'and in the face (default: 0.6)', number)
  .option('--snr <dB>', "speech over the room's noise (default: 25)", number)
  .option('--snr-spread <dB>', 'how far a room may differ from that (default: 4)', number)
  .option('--face-loss <share>', 'how often a face is lost for an utterance (default: 0.15)', number)
  .addOption(workersFlag())
  .action((folder: string, options: api.SimulateOptions) =>
    run(
      ({ simulate }) => simulate(folder, options),
      (print) => print.simulation,
    ),
  );

withGridFlags(
  program
    .command('profile')
    .description("time each fusion's prediction, training step and grid scoring on one core")
    .argument('[study]', 'take the sizes from this study'),
)
  .option('--models <names>', 'default: every fusion', list)
  .option(
    '--widths <text,audio,face>',
    'input widths, 0 to leave a modality out (default: 768,768,70)',
    (text) => list(text).map(number),
  )
  .option(
    '--sentences <n>',
    'distinct sentences per utterance over the WER axis (default: one for each level)',
    number,
  )
  .option('--classes <n>', '(default: 3)', number)
  .option('--batch <n>', '(default: 128)', number)
  .option('--time <ms>', 'for each timing (default: 1000)', number)
  .option('--against <file>', 'an earlier profile.json to compare with')
  .option('--out <dir>', 'default: noisegrid-runs/profile')
  .addOption(engineFlag('each that is installed'))
  .addOption(deviceFlag('time the compiled engine on the GPU too'))
  .action((study: string | undefined, options: api.ProfileOptions) =>
    run(
      ({ profile }, hooks) => profile({ ...options, ...hooks, study }),
      (print) => print.profile,
    ),
  );

await program.parseAsync();
