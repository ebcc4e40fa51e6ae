import { spawn } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fixture, folderWith } from '../../../fixtures/files.ts';

export const CLI = fixture('../dist/cli.mjs');

/** Starts the built CLI. The promise also holds the `child`. */
export function noisegrid(args, { cwd = folderWith(), node = [], env } = {}) {
  const child = spawn(process.execPath, [...node, CLI, ...args], { cwd, env: { ...process.env, ...env } });
  const result = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr']) child[stream].on('data', (chunk) => (result[stream] += chunk));
  return Object.assign(new Promise((done) => child.on('close', (code) => done({ ...result, code }))), {
    child,
  });
}

/** Runs the CLI and fails with its stderr unless it succeeds. */
export async function succeed(args, options) {
  const result = await noisegrid(args, options);
  if (result.code !== 0)
    throw new Error(`noisegrid ${args.join(' ')} exited with ${result.code}:\n${result.stderr}`);
  return result;
}

const MODELS = 'text, audio, face, early, late, tensor, cross-attention, adaptive, "early:text+face"';

/** The study of a small classroom, with a small grid and short training. */
export async function smallStudy(utterances = 120, epochs = 2) {
  const folder = folderWith();
  await succeed(['simulate', folder, '--pairs', '4', '--utterances', String(utterances), '--workers', '1']);
  const study = join(folder, 'study.yaml');
  writeFileSync(
    study,
    `${readFileSync(study, 'utf8')}models: [${MODELS}]\ngrid: { wer: "0:0.4:0.1", snr: "clean,20,10,0" }\nfolds: { count: 2 }\nfit: { epochs: ${epochs}, batch: 32 }\n`,
  );
  return study;
}

export const read = (...path) => readFileSync(join(...path), 'utf8');
export const summaryOf = (run) => JSON.parse(read(run, 'summary.json'));
