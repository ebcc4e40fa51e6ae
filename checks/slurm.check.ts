import { execFileSync, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { existsSync, writeFileSync } from 'node:fs';
import { hostname, userInfo } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { read, smallStudy, succeed } from '../apps/bench/test/cli.ts';
import { folderWith } from '../fixtures/files.ts';

const folder = folderWith({ 'cgroup.conf': 'CgroupPlugin=cgroup/v1\n' });
const env = { ...process.env, SLURM_CONF: join(folder, 'slurm.conf') };
const slurm = (command, ...args) =>
  execFileSync(command, args, { env, encoding: 'utf8', stdio: 'pipe' }).trim();
const until = (holds) =>
  vi.waitFor(() => holds() || Promise.reject(new Error(String(holds))), { timeout: 90_000, interval: 500 });
const daemons = [];

/** A cluster of this machine alone, on loopback. */
beforeAll(async () => {
  const [host] = hostname().split('.');
  const settings = {
    ClusterName: 'test',
    SlurmctldHost: `${host}(127.0.0.1)`,
    SlurmctldPort: 16817,
    SlurmdPort: 16818,
    SlurmUser: userInfo().username,
    SlurmdUser: userInfo().username,
    AuthInfo: `socket=${folder}/munge.socket`,
    CommunicationParameters: 'NoInAddrAny,NoCtldInAddrAny',
    StateSaveLocation: `${folder}/state`,
    SlurmdSpoolDir: `${folder}/spool`,
    SlurmctldPidFile: `${folder}/controller.pid`,
    SlurmdPidFile: `${folder}/node.pid`,
    ProctrackType: 'proctrack/linuxproc',
    SelectType: 'select/cons_tres',
    SelectTypeParameters: 'CR_CPU',
    SchedulerParameters: 'batch_sched_delay=0,sched_interval=1',
    SlurmdParameters: 'config_overrides',
    ReturnToService: 2,
    NodeName: `${host} NodeAddr=127.0.0.1 CPUs=2`,
    PartitionName: 'short Nodes=ALL',
  };
  writeFileSync(
    env.SLURM_CONF,
    Object.entries(settings)
      .map(([key, value]) => `${key}=${value}\n`)
      .join(''),
  );
  writeFileSync(join(folder, 'munge.key'), randomBytes(128), { mode: 0o600 });
  const start = (command, ...args) => daemons.push(spawn(command, args, { env, stdio: 'ignore' }));
  start(
    'munged',
    '--foreground',
    '--force',
    ...[
      'key-file=%/munge.key',
      'socket=%/munge.socket',
      'pid-file=%/munge.pid',
      'seed-file=%/munge.seed',
    ].map((flag) => `--${flag.replace('%', folder)}`),
  );
  await until(() => existsSync(join(folder, 'munge.socket')));
  start('slurmctld', '-D');
  start('slurmd', '-D', '-N', host);
  await until(() => slurm('sinfo', '-h', '-o', '%t') === 'idle');
});
afterAll(() => daemons.forEach((daemon) => daemon.kill('SIGKILL')));

test(
  'a sweep on Slurm, with one job cancelled and rerun, gives the bytes of one machine',
  { timeout: 240_000 },
  async () => {
    const [study, alone, out] = [await smallStudy(), folderWith(), join(folderWith(), "it's a run")];
    const sweep = (target, ...flags) =>
      succeed(
        ['sweep', study, '--out', target, '--models', 'text,audio,late', '--training', 'clean', ...flags],
        { env },
      );
    await sweep(alone);

    // The partition is not the default one, so the jobs run only if sbatch gets the user's options.
    const { stdout } = await sweep(out, '--slurm', '3', '--', '--partition=short');
    const [array, merge] = [...stdout.matchAll(/job (\d+)/g)].map(([, id]) => id);
    slurm('scancel', `${array}_3`);
    await until(() => slurm('squeue', '-h') === '');
    expect(read(out, 'slurm', `merge-${merge}.log`)).toMatch(/shard 3\/3 is missing/);
    expect(read(out, 'slurm', `shard-${array}_1.log`)).toMatch(/on 1 worker\./);

    await sweep(out, '--slurm', '3', '--', '--partition=short');
    await until(() => slurm('squeue', '-h') === '');
    expect(read(out, 'results.csv')).toBe(read(alone, 'results.csv'));
  },
);
