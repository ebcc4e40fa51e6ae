// Checks that each package declares what it imports and nothing else, and that its folders import one way.
import { readFileSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { globSync } from 'tinyglobby';
import ts from 'typescript';

const readJson = (file) => JSON.parse(readFileSync(file, 'utf8'));
const root = readJson('package.json');
const provided = { ...root.dependencies, ...root.devDependencies };
const problems = [];

const importsOf = (file) =>
  ts.preProcessFile(readFileSync(file, 'utf8')).importedFiles.map(({ fileName }) => fileName);

const isPackage = (path) => !path.startsWith('.') && !path.startsWith('node:');
const packageOf = (path) => /^(@[^/]+\/)?[^/]+/.exec(path)[0];
const packagesIn = (files) => new Set(files.flatMap(importsOf).filter(isPackage).map(packageOf));

/** Our packages are dependencies. Others are peers, which the root provides. Tests may use any of the root's. */
function checkManifest(folder) {
  const file = join(folder, 'package.json');
  const manifest = readJson(file);
  const source = [...packagesIn(globSync(`${folder}/src/**/*.ts`))];
  const tests = [...packagesIn(globSync(`${folder}/test/**/*.ts`))];
  const isOurs = (name) => name.startsWith('@noisegrid/') && name !== manifest.name;
  const wanted = {
    dependencies: source.filter(isOurs),
    peerDependencies: source.filter((name) => !isOurs(name)),
    devDependencies: tests.filter((name) => isOurs(name) && !source.includes(name)),
  };
  for (const [field, names] of Object.entries(wanted)) {
    const declared = Object.keys(manifest[field] ?? {});
    for (const name of names.filter((used) => !declared.includes(used)))
      problems.push(`${file}: add ${name} to ${field}.`);
    for (const name of declared.filter((listed) => !names.includes(listed)))
      problems.push(`${file}: remove ${name} from ${field}.`);
  }
  for (const name of wanted.peerDependencies.filter((peer) => !provided[peer]))
    problems.push(`package.json: add ${name}, which ${folder} imports.`);
}

/** For each folder directly in a package's source, the others that it imports. */
function folderImports(source) {
  const folderOf = (file) => posix.relative(source, file).match(/^[^./][^/]*(?=\/)/)?.[0];
  const imports = new Map();
  for (const file of globSync(`${source}/*/**/*.ts`)) {
    const folder = folderOf(file);
    if (!imports.has(folder)) imports.set(folder, new Set());
    for (const path of importsOf(file).filter((imported) => imported.startsWith('.'))) {
      const target = folderOf(posix.join(posix.dirname(file), path));
      if (target && target !== folder) imports.get(folder).add(target);
    }
  }
  return imports;
}

function checkFolders(source) {
  const imports = folderImports(source);
  function visit(path) {
    for (const next of imports.get(path.at(-1)) ?? []) {
      if (next === path[0])
        problems.push(`${source}: folders import in a cycle: ${[...path, next].join(' → ')}.`);
      else if (!path.includes(next) && next > path[0]) visit([...path, next]);
    }
  }
  for (const folder of imports.keys()) visit([folder]);
}

for (const manifest of globSync(['{packages,apps}/*/package.json', 'benchmarks/package.json'])) {
  checkManifest(dirname(manifest));
  checkFolders(`${dirname(manifest)}/src`);
}
for (const problem of problems) console.error(problem);
if (problems.length > 0) process.exitCode = 1;
