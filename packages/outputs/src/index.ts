export { decimal } from './numbers.ts';
export { originOf } from './origin.ts';
export {
  checkNotInputs,
  noteWritten,
  removeOurs,
  replaceOurs,
  setAside,
  writeKeepingOld,
  type Notify,
} from './receipts.ts';
export { identityOf, loadRecord, publicRecord, recordOf, saveRecord, type StudyRecord } from './record.ts';
export { redactorOf } from './redact.ts';
export { markStale, markStaleModels, STALE_FILE } from './stale.ts';
export { RowWriter } from './row-writer.ts';
