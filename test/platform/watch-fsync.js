// Prints, for each of three commits, the inodes that were synced before it returned.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';

const synced = [];
const { fsyncSync } = fs;
fs.fsyncSync = (descriptor) => {
  fsyncSync(descriptor);
  synced.push(fs.fstatSync(descriptor).ino);
};
syncBuiltinESMExports();

const { openDurably } = await import('../../dist/platform/database/embedded/engine.js');
const engine = await openDurably(process.argv[2]);
const commits = [];
for (const id of [-1, -2, -3]) {
  synced.length = 0;
  await engine.query('INSERT INTO notes VALUES ($1)', [id]);
  commits.push([...synced]);
}
await engine.close();
console.log(JSON.stringify(commits));
