import { join } from 'node:path';
import { formatCsv } from '@noisegrid/corpus';
import { auditOf, experimentCsv, paperExperiments, paperRunner, redactedAudit } from '@noisegrid/experiments';
import { corpusTables, paperPage, type PaperRecord } from '@noisegrid/report';
import * as core from '@noisegrid/sweep';
import { machineryOf, pageHtml, runFolder, withScheduler, type RunOptions } from '../session.ts';

export interface PaperOptions extends Pick<core.Overrides, 'group' | 'seed' | 'repeats'>, RunOptions {
  /** Whether BERT, RoBERTa and Wav2Vec are among the features that are ranked. Default: true. */
  pretrained?: boolean;
  /** Called as each of the experiments' sweeps starts. */
  onSweep?: (title: string, estimate: core.Estimate) => void;
}

export interface PaperResult {
  /** The contents of paper.json. */
  record: PaperRecord;
  folder: string;
  report: string;
}

/** Runs the experiments of Ma et al. on a study's corpus, and writes their tables and figures. */
export async function paper(source: core.StudySource, options: PaperOptions = {}): Promise<PaperResult> {
  const study = { ...(await core.loadStudy(source, options)), models: undefined };
  const folder = options.out === undefined ? `${runFolder(source)}-paper` : runFolder(source, options.out);
  const record = await withScheduler(folder, options, async (scheduler): Promise<PaperRecord> => {
    const { survey, scope } = await core.checkCorpus(
      { ...study, grid: {}, levels: core.parseGrid({ face: 'both' }) },
      scheduler,
    );
    const observations = survey.corpus.utterances.map((_, at) => core.observe(survey, at));
    const named = auditOf(survey, observations);
    for (const notice of named.notices) options.onNotice?.(notice);
    const audit = redactedAudit(named, survey);
    const experiments = await paperExperiments(
      paperRunner(survey, machineryOf(scheduler, options), options.onSweep),
      survey,
      scope.modalities,
      options.pretrained ?? true,
    );
    const { inputs, settings, models } = core.publicRecord({ ...survey, study });
    return {
      format: 1,
      study: settings,
      inputs,
      versions: { noisegrid: core.VERSION, build: core.BUILD, ...models },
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
  await core.writeKeepingOld(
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
