import type * as ort from 'onnxruntime-node';

export type Runtime = typeof ort;

/** The pool supplies the parallelism, and one thread keeps the order of every sum fixed. */
export const SESSION_OPTIONS: ort.InferenceSession.SessionOptions = {
  intraOpNumThreads: 1,
  interOpNumThreads: 1,
  logSeverityLevel: 3,
};

/**
 * Loads onnxruntime-node with its telemetry off. Call it on the main thread before starting workers:
 * a worker's `process.env` is a copy that native code never sees.
 */
export async function loadRuntime(): Promise<Runtime> {
  process.env.ORT_DISABLE_TELEMETRY = '1';
  return import('onnxruntime-node');
}
