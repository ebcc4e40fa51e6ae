import { join } from 'node:path';
import { formatCsv } from '@noisegrid/corpus';
import { auditOf, experimentCsv, paperExperiments, paperRunner, redactedAudit } from '@noisegrid/experiments';
import { observe } from '@noisegrid/inputs';
import { publicRecord, writeKeepingOld } from '@noisegrid/outputs';
import { corpusTables, paperPage, type PaperRecord } from '@noisegrid/report';
import { loadStudy, parseGrid, type Overrides, type StudySource } from '@noisegrid/study';
import { checkCorpus, type Estimate } from '@noisegrid/sweep';
import { BUILD, VERSION } from '@noisegrid/tasks';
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

/** Runs the experiments of Ma et al. on a study's corpus, and writes their tables and figures. */
export async function paper(source: StudySource, options: PaperOptions = {}): Promise<PaperResult> {
  const study = { ...(await loadStudy(source, options)), models: undefined };
  const folder = options.out === undefined ? `${runFolder(source)}-paper` : runFolder(source, options.out);
  const record = await withScheduler(folder, options, async (scheduler): Promise<PaperRecord> => {
    const { survey, scope } = await checkCorpus(
      { ...study, grid: {}, levels: parseGrid({ face: 'both' }) },
      scheduler,
    );
    const observations = survey.corpus.utterances.map((_, at) => observe(survey, at));
    const named = auditOf(survey, observations);
    for (const notice of named.notices) options.onNotice?.(notice);
    const audit = redactedAudit(named, survey);
    const experiments = await paperExperiments(
      paperRunner(survey, computeOf(scheduler, options), options.onSweep),
      survey,
      scope.modalities,
      options.pretrained ?? true,
    );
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
  });
  const tables = [
    ...corpusTables(record.audit).map(({ name, table }) => [`${name}.csv`, formatCsv(table)] as const),
    ...record.experiments.map((each) => [`${each.name}.csv`, experimentCsv(each, record.classes)] as const),
  ];
  await writeKeepingOld(
    folder,
    {
      ...Object.fromEntries(tables),
      'report.html': await pageHtml(paperPage(record)),
      'paper.json': `${JSON.stringify(record, null, 1)}\n`,
    },
    options.onNotice,
  );
  return { record, folder, report: join(folder, 'report.html') };
}
