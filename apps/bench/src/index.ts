import { mkdirSync } from 'node:fs';
import * as s from '@noisegrid/sweep';
import { withPool } from './pool.ts';
export async function sweep(source: string, o: any) {
  const study = await s.loadStudy(source, o);
  if (o.out) mkdirSync(o.out, {recursive:true});
  return withPool(o.workers, async (ex) => {
    const sch = new s.Scheduler(ex, { folder: o.out });
    const { survey, scope } = await s.checkCorpus(study, sch);
    const plan = await s.planSweep(survey, scope, 'onnx');
    console.log(await s.estimateSweep(plan, sch), performance.now());
    return s.executeSweep(plan, sch);
  });
}
