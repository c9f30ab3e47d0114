import { readFileSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { zipSync } from 'fflate';
import { print } from './output';

/** Packs the built site, with the notices that must travel with it, to be unpacked on any web server. */
export function zipCommand(site: string, notices: string[], target: string): void {
  const names = readdirSync(site, { recursive: true, encoding: 'utf8' }).filter((name) =>
    statSync(join(site, name)).isFile(),
  );
  const entries = [
    ...names.map((name) => [name.replaceAll('\\', '/'), readFileSync(join(site, name))]),
    ...notices.map((path) => [basename(path), readFileSync(path)]),
  ];
  writeFileSync(target, zipSync(Object.fromEntries(entries)));
  print(`Wrote ${target}. Unpack it into any folder that is served over HTTPS.`);
}
