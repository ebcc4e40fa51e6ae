import { InputError, quoteSome, type Problem } from '@noisegrid/corpus';
import type { z } from 'zod';
import { studyJsonSchema, studySchema, type StudyFile, type StudySettings } from './schema.ts';

type Issue = z.core.$ZodIssue;

/** The file and row of a setting, given its path of keys. */
export type Locate = (path: PropertyKey[]) => Pick<Problem, 'file' | 'row'>;

const isInner = ({ path }: Issue): boolean => path.length > 0;

/** Of a union's alternatives, those that got furthest say best what is wrong. */
function deepest(issue: Issue): Issue[] {
  if (issue.code !== 'invalid_union') return [issue];
  const alternatives = issue.errors;
  const furthest =
    alternatives.find((issues) => issues.some(isInner)) ??
    alternatives.find((issues) => issues.some(({ code }) => code !== 'invalid_type')) ??
    alternatives[0] ??
    [];
  return furthest.flatMap((inner) => deepest({ ...inner, path: [...issue.path, ...inner.path] } as Issue));
}

interface SchemaNode {
  properties?: Record<PropertyKey, SchemaNode | undefined>;
}

function keysAt(path: PropertyKey[]): string[] {
  let node: SchemaNode | undefined = studyJsonSchema();
  for (const key of path) node = node?.properties?.[key];
  return Object.keys(node?.properties ?? {});
}

function describeIssue(issue: Issue): Pick<Problem, 'cause' | 'fix'> {
  const place = issue.path.join('.') || 'the study';
  const fix = 'See docs/study.md.';
  if (issue.code !== 'unrecognized_keys')
    return { cause: `${place}: ${issue.message.replace(/^Invalid (input|option): /, '')}.`, fix };
  const known = keysAt(issue.path);
  return {
    cause: `${place} has the unknown key ${quoteSome(issue.keys)}.`,
    fix: known.length > 0 ? `Its keys are ${known.join(', ')}.` : fix,
  };
}

const withTrackedFeatures = (settings: StudySettings, { features }: StudyFile): StudySettings =>
  settings.corpus.tracker && features?.face === undefined
    ? { ...settings, features: { ...settings.features, face: ['expression'] } }
    : settings;

/** The settings with their defaults, or an error that lists all that is wrong with them. */
export function validate(contents: unknown, locate: Locate = () => ({})): StudySettings {
  const { data, error } = studySchema.safeParse(contents);
  if (data) return withTrackedFeatures(data, contents as StudyFile);
  const problems = error.issues.flatMap(deepest).map((issue) => {
    const path = 'keys' in issue ? [...issue.path, issue.keys[0]!] : issue.path;
    return { ...locate(path), ...describeIssue(issue) };
  });
  throw new InputError(problems);
}
