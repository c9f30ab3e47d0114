// Times npm's dancing-links on a DLX file, to set beside the cover-* cases. One core; prints a JSON line.
//   node bench/dancing-links.js < queens-13.dlx
import { readFileSync } from 'node:fs';
import { DancingLinks } from 'dancing-links';

const [head, ...options] = readFileSync(0, 'utf8')
  .split('\n')
  .filter((line) => line.trim() && !line.startsWith('|'));
const namesOf = (text) => text.split(/\s+/).filter(Boolean);
const [primary, secondary = []] = head.split('|').map(namesOf);
const columns = (items, option) => namesOf(option).flatMap((name) => (items.includes(name) ? items.indexOf(name) : []));

const solver = new DancingLinks().createSolver({ primaryColumns: primary.length, secondaryColumns: secondary.length });
for (const option of options)
  solver.addSparseConstraint(option, { primary: columns(primary, option), secondary: columns(secondary, option) });
const start = performance.now();
const solutions = solver.findAll().length;
console.log(JSON.stringify({ solutions, ms: performance.now() - start }));
