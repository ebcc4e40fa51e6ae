import { join } from 'node:path';
import { formatCsv } from '@noisegrid/corpus';
import { auditOf, experimentCsv, paperExperiments, paperRunner, redactedAudit } from '@noisegrid/experiments';
import { observe } from '@noisegrid/inputs';
import { publicRecord, writeKeepingOld } from '@noisegrid/outputs';
import { corpusTables, paperPage, type PaperRecord } from '@noisegrid/report';
import { loadStudy, parseGrid, type Overrides, type Study, type StudySource } from '@noisegrid/study';
import { checkCorpus, type Estimate } from '@noisegrid/sweep';
import { BUILD, VERSION, type Scheduler } from '@noisegrid/tasks';
import { computeOf, pageHtml, runFolder, withScheduler, type RunOptions } from '../session.ts';

export interface PaperOptions extends Pick<Overrides, 'group' | 'seed' | 'repeats'>, RunOptions {
  /** Whether BERT, RoBERTa and Wav2Vec are among the features that are ranked. Default: true. */
  pretrained?: boolean;
  /** Called as each of the experiments' sweeps starts. */
  onSweep?: (title: string, estimate: Estimate) => void;
}

export interface PaperResult {
  /** The contents of paper.json. */
  record: PaperRecord;
  folder: string;
  report: string;
}

async function runExperiments(
  study: Study,
  scheduler: Scheduler,
  options: PaperOptions,
): Promise<PaperRecord> {
  const withoutGrid = { ...study, grid: {}, levels: parseGrid({ face: 'both' }) };
  const { survey, scope } = await checkCorpus(withoutGrid, scheduler);
  const observations = survey.corpus.utterances.map((_, utterance) => observe(survey, utterance));
  const auditWithNames = auditOf(survey, observations);
  for (const notice of auditWithNames.notices) options.onNotice?.(notice);
  const audit = redactedAudit(auditWithNames, survey);

  const run = paperRunner(survey, computeOf(scheduler, options), options.onSweep);
  const context = { run, survey, usable: scope.modalities };
  const experiments = await paperExperiments(context, options.pretrained ?? true);
  const { inputs, settings, models } = publicRecord({ ...survey, study });
  return {
    format: 1,
    study: settings,
    inputs,
    versions: { noisegrid: VERSION, build: BUILD, ...models },
    classes: survey.corpus.classes,
    notices: audit.notices,
    audit,
    experiments,
  };
}

/** The text of each file to write, by its name. */
async function filesOf(record: PaperRecord): Promise<Record<string, string>> {
  const files: Record<string, string> = {};
  for (const { name, table } of corpusTables(record.audit)) files[`${name}.csv`] = formatCsv(table);
  for (const experiment of record.experiments)
    files[`${experiment.name}.csv`] = experimentCsv(experiment, record.classes);
  files['report.html'] = await pageHtml(paperPage(record));
  files['paper.json'] = `${JSON.stringify(record, null, 1)}\n`;
  return files;
}

/** Runs the experiments of Ma et al. on a study's corpus, and writes their tables and figures. */
export async function paper(source: StudySource, options: PaperOptions = {}): Promise<PaperResult> {
  const study = { ...(await loadStudy(source, options)), models: undefined };
  const folder = options.out === undefined ? `${runFolder(source)}-paper` : runFolder(source, options.out);
  const record = await withScheduler(folder, options, (scheduler) =>
    runExperiments(study, scheduler, options),
  );
  await writeKeepingOld(folder, await filesOf(record), options.onNotice);
  return { record, folder, report: join(folder, 'report.html') };
}
