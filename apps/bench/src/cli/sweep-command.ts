import { Option, type Command } from 'commander';
import type * as api from '../index.ts';
import { number, withSweepFlags } from './flags.ts';
import { run, STUDY, type Details } from './launch.ts';

type SweepFlags = api.SweepOptions &
  Details & {
    dryRun?: boolean;
    shard?: string;
    slurm?: number;
    options?: api.SweepOptions;
  };

export function addSweepCommand(program: Command): void {
  withSweepFlags(
    program
      .command('sweep')
      .description('train every model and score it over the noise grid')
      .argument('<study>', STUDY)
      .argument('[sbatch...]', 'with --slurm, options for sbatch after "--"'),
  )
    .addOption(
      new Option('--dry-run', 'check the files and print cells, fits, time and memory').conflicts([
        'shard',
        'merge',
        'slurm',
      ]),
    )
    .addOption(new Option('--shard <i/n>', 'run one share of the work').conflicts(['merge', 'slurm']))
    .addOption(
      new Option('--merge <n>', 'put the results of n shards together').argParser(number).conflicts('slurm'),
    )
    .addOption(new Option('--slurm <n>', 'submit n shards and their merge to Slurm').argParser(number))
    .addOption(
      new Option('--options <json>', 'what --slurm hands to its jobs')
        .argParser((text) => JSON.parse(text) as unknown)
        .hideHelp(),
    )
    .action(
      (
        study: string,
        sbatch: string[],
        { dryRun, shard, slurm, options: handed, ...flags }: SweepFlags,
        command: Command,
      ) => {
        const options = { ...handed, ...flags };
        if (slurm !== undefined)
          return run(
            ({ submit }) => submit(study, { ...options, slurm, sbatch }),
            (print) => print.submission,
          );
        if (sbatch.length > 0)
          command.error(
            `error: unexpected argument '${sbatch[0]}'. Name one study; for several tables, write a study file with "noisegrid init".`,
          );
        if (dryRun)
          return run(
            ({ estimate }, hooks) => estimate(study, { ...options, ...hooks }),
            (print) => print.estimate,
          );
        if (shard !== undefined)
          return run(
            ({ sweepShard }, hooks) => sweepShard(study, { ...options, ...hooks, shard }),
            (print) => print.shard,
          );
        return run(
          ({ sweep }, hooks) => sweep(study, { ...options, ...hooks }),
          (print) => (result) => {
            print.sweep(result, options.details);
            // A merge only reads what its shards made.
            if (options.merge === undefined) print.refinement(result);
          },
        );
      },
    );
}
