export * from './changes.ts';
export { profileModels, type Profile, type Timing } from './profile.ts';
export * from './workloads.ts';
