import { expect, test } from 'vitest';
import { csv, folderWith } from '../../../fixtures/files.ts';
import { succeed } from './cli.ts';

test('coders who disagree stop an audit and a sweep, with their kappa', async () => {
  const cwd = folderWith({
    'talk.csv': csv('group,mia,noa,text', '1,a,a,yes', '2,b,b,no', '3,a,b,well', '3,a;b,a;b,so'),
    'study.yaml': 'corpus: { utterances: talk.csv, columns: { label: [mia, noa] } }',
  });
  for (const command of ['audit', 'sweep'])
    await expect(succeed([command, 'study.yaml'], { cwd })).rejects.toThrow(
      /with 2.*kappa is 0.64.*disagree.*split/s,
    );
});
