import { cp, mkdir, readFile } from 'node:fs/promises';
import { basename, join, posix } from 'node:path';
import { cleanEnv, run } from './processes.js';

/**
 * Carries out docker/Dockerfile with no Docker engine. Each stage is a folder under `root`, and this machine stands
 * in for the base image. It knows only the instructions that the file uses, and refuses any other.
 */
export async function buildImage(context, root) {
  const stages = new Map();
  let stage;
  const inStage = (path) => join(stage.root, posix.resolve(stage.workdir, path));

  const instructions = {
    FROM(text) {
      const name = / AS (\S+)$/.exec(text)?.[1] ?? 'image';
      stage = { root: join(root, name), workdir: '/', env: { ...cleanEnv } };
      stages.set(name, stage);
    },
    async WORKDIR(path) {
      stage.workdir = path;
      stage.cwd = inStage('.');
      await mkdir(stage.cwd, { recursive: true });
    },
    ENV(text) {
      for (const [, name, value] of text.matchAll(/(\w+)=(\S+)/g)) {
        const rooted = value.startsWith('/') ? stage.root + value : value;
        stage.env[name] = rooted.replace(/\$(\w+)/g, (_, other) => stage.env[other]);
      }
    },
    async COPY(text) {
      const paths = text.split(' ');
      const from = paths[0].startsWith('--from=') ? stages.get(paths.shift().slice('--from='.length)).root : context;
      const target = paths.pop();
      for (const path of paths) {
        const copy = inStage(target.endsWith('/') ? target + basename(path) : target);
        await cp(join(from, path), copy, { recursive: true, verbatimSymlinks: true });
      }
    },
    RUN: (command) => run(['sh', '-c', command], { cwd: stage.cwd, env: stage.env }),
    USER: (ids) => ([stage.uid, stage.gid] = ids.split(':').map(Number)),
    EXPOSE: (port) => (stage.port = port),
    HEALTHCHECK: (text) => (stage.healthCheck = JSON.parse(text.split(' CMD ')[1])),
    ENTRYPOINT: (text) => (stage.entryPoint = JSON.parse(text)),
    CMD: (text) => (stage.command = JSON.parse(text)),
  };

  const dockerfile = await readFile(join(context, 'docker/Dockerfile'), 'utf8');
  for (const [line, name, text] of dockerfile.matchAll(/^([^#\s]\S*) (.*)$/gm)) {
    if (!Object.hasOwn(instructions, name)) throw new Error(`Cannot carry out: ${line}`);
    await instructions[name](text);
  }
  return stage;
}
