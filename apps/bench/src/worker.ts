export { runJob as default } from '@noisegrid/sweep';
