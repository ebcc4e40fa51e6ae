import { expect, test } from 'vitest';
import { csv, folderWith } from '../../../fixtures/files.ts';
import { succeed } from './cli.ts';

test('coders who disagree stop a sweep, while an audit goes on and gives their kappa', async () => {
  const cwd = folderWith({
    'talk.csv': csv('group,mia,noa,text', '1,a,a,yes', '2,b,b,no', '3,a,b,well', '3,a;b,a;b,so'),
    'study.yaml': 'corpus: { utterances: talk.csv, columns: { label: [mia, noa] } }',
  });
  const { stderr } = await succeed(['audit', 'study.yaml'], { cwd });
  expect(stderr).toMatch(/kappa is 0.64.*labels.disagree, labels.split/s);
  await expect(succeed(['sweep', 'study.yaml'], { cwd })).rejects.toThrow(
    /with 2.*kappa is 0.64.*disagree.*split/s,
  );
});
