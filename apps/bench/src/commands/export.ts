import { join, resolve } from 'node:path';
import { InputError, quoteSome } from '@noisegrid/corpus';
import { withPrecisions, writeModel, writeNewFolder } from '@noisegrid/deploy';
import type { Survey } from '@noisegrid/inputs';
import type { ModelResult, Run, RunSummary } from '@noisegrid/metrics';
import { loadRecord, noteWritten, recordOf, type StudyRecord } from '@noisegrid/outputs';
import { resolveStudy } from '@noisegrid/study';
import { checkCorpus, describeCorpus, fitWhole, homeOf, loadRun } from '@noisegrid/sweep';
import { computeOf, withScheduler, type RunOptions } from '../session.ts';

export interface ExportOptions extends RunOptions {
  /** One of the run's models. */
  model: string;
  /** Default: mixed if the run has it, else clean. */
  training?: string;
  /** Default: `<run>/models/<model>-<training>`. */
  out?: string;
}

function checkUnchanged(survey: Survey, swept: StudyRecord, { corpus }: RunSummary): void {
  const { inputs, models } = recordOf(survey);
  const changed = [
    ...Object.keys(inputs).filter((file) => inputs[file] !== swept.inputs[file]),
    ...Object.keys(models).filter((name) => models[name] !== swept.models[name]),
  ];
  const now = describeCorpus(survey);
  if (changed.length === 0 && JSON.stringify(now) === JSON.stringify(corpus)) return;
  throw new InputError({
    cause: `${quoteSome(changed) || 'The set of utterances'} changed after the sweep, so its limits no longer describe this model.`,
    fix: 'Sweep again first.',
  });
}

/** The trainings that give one model for all cells, the default first. */
const EXPORTED_TRAININGS = ['mixed', 'clean'] as const;

const MOST_LISTED = 30;

function chooseResult({ summary, results }: Run, options: ExportOptions, folder: string): ModelResult {
  const wanted = [options.model, options.training].join(' ').trim();
  const refusal = (fix: string): InputError =>
    new InputError({ file: folder, cause: `the run has no single model "${wanted}" to export.`, fix });
  if (summary.study.within) throw refusal('Sweep without "within".');

  const offered = EXPORTED_TRAININGS.flatMap((name) => results.filter(({ training }) => training === name));
  const chosen = offered.find(
    ({ model, training }) => model === options.model && training === (options.training ?? training),
  );
  if (chosen) return chosen;
  const names = offered.map(({ model, training }) => `${model} ${training}`);
  throw refusal(`Choose from ${quoteSome(names, MOST_LISTED) || 'a run that trains clean or mixed'}.`);
}

/** Trains one of a run's models again on the whole corpus, and writes it as a folder that `predict` or any ONNX runtime can use. */
export async function exportModel(runFolder: string, options: ExportOptions): Promise<string> {
  const folder = resolve(runFolder);
  const run = await loadRun(folder);
  const { summary } = run;
  const result = chooseResult(run, options, folder);
  const training = result.training as (typeof EXPORTED_TRAININGS)[number];
  const home = homeOf(folder);
  const record = await loadRecord(home, summary);
  const settings = {
    ...record.settings,
    models: [result.model],
    training: [training],
    by: undefined,
    predictions: undefined,
    conditions: undefined,
  };
  const resolved = await resolveStudy(settings, record.folder);
  // The sweep may have run on another device, whose default precision is another.
  const features = withPrecisions(resolved.features, (modality) => summary.features[modality]?.precision);
  const study = { ...resolved, features };
  const name = `${result.model.replace(':', '-')}-${training}`;
  const out = resolve(options.out ?? join(folder, 'models', name));
  await writeNewFolder(out, (temporary) =>
    withScheduler(home, options, async (scheduler) => {
      const checked = await checkCorpus(study, scheduler);
      const { survey } = checked;
      checkUnchanged(survey, record, summary);
      const trained = await fitWhole(checked, computeOf(scheduler, options), training);
      // Encoders and the recording of noise are looked at only once they are used.
      checkUnchanged(survey, record, summary);
      await writeModel(temporary, survey, trained, { run, result });
    }),
  );
  await noteWritten(home, join(out, 'README.md'));
  return out;
}
