import { randomStream } from '../src/workloads/common/random';

/** Updates whose order does not matter, as long as each atomic gets only one kind. */
const UPDATES = [['Add', 'Sub'], ['Max'], ['Min'], ['Xor'], ['Or'], ['And']];
const ITEM_WORDS = 20;

/**
 * A valid kernel with exactly one result, whose invocations work together. It has nested structs, pointers into
 * every address space, shadowed names, barriers in uniform loops and calls, and atomics.
 *
 * It runs in phases with a barrier after each. In a phase, a shared array is either only read, anywhere, or each
 * invocation touches only its own element of it. Likewise the atomics are only read or only updated. So nothing races.
 * It reads `input`, and `groups` workgroups of it write `words` words of `output`.
 */
export function randomCooperativeProgram(seed: number, groups: number): { text: string; words: number } {
  const stream = randomStream(seed, 1);
  let drawn = 0;
  let names = 0;
  const below = (n: number) => stream(drawn++) % n;
  const pick = <T>(choices: T[]) => choices[below(choices.length)];
  const sides = pick([[24], [40], [64], [6, 5], [3, 4, 3]]);
  const lanes = sides.reduce((a, b) => a * b);

  const SHARED = [
    { space: 'workgroup', at: (lane: string) => `left[${lane}]` },
    { space: 'workgroup', at: (lane: string) => `right.items[${lane}]` },
    { space: 'storage', at: (lane: string) => `output.items[first + ${lane}]` },
  ];
  /** What the phase being written may do. */
  let owned = SHARED;
  let updating = true;

  const ownItem = () =>
    pick([
      { space: 'function', path: 'mine' },
      { space: 'function', path: `spare[${u(0)} & 1u]` },
      { space: 'private', path: 'kept' },
      ...owned.map(({ space, at }) => ({ space, path: at('lane') })),
    ]);
  const anyItem = (d: number) => {
    const others = SHARED.filter((array) => !owned.includes(array));
    if (!others.length || below(2)) return ownItem();
    const { space, at } = pick(others);
    const index = pick([`(lane + ${1 + below(9)}u)`, `(lane * ${2 + below(4)}u)`, `(lane ^ 1u)`, 'same', u(d)]);
    return { space, path: at(`${index} % LANES`) };
  };
  const word = (d: number) =>
    pick([
      () => 'tag',
      () => `at.${pick([...'xyz'])}`,
      () => `at[${u(d)} % 3u]`,
      () => `parts[${u(d)} & 1u].pair.${pick([...'xy'])}`,
      () => `parts[${below(2)}].list[${u(d)} % 3u]`,
    ])();
  // Every leaf is a run-time value, since constant overflow and constant division by zero do not compile.
  const u = (d: number): string =>
    d <= 0
      ? pick(['a', 'b', 'lane', 'same'])
      : pick([
          () => `(${u(d - 1)} ${pick([...'+-*^|/%'])} ${u(d - 1)})`,
          () => `${anyItem(d - 1).path}.${word(d - 1)}`,
          () => `(*(&${anyItem(d - 1).path})).${word(d - 1)}`,
          () => `u32(${anyItem(d - 1).path}.signed >> 3u)`,
          () => `digest(${anyItem(d - 1).path})`,
          () => `build(${u(d - 1)}, ${u(d - 1)}).${word(d - 1)}`,
          () => `select(${u(d - 1)}, ${u(d - 1)}, ${c(d - 1)})`,
          () => `input[${u(d - 1)} % arrayLength(&input)]`,
          () => (updating ? u(d - 1) : `atomicLoad(&right.counters[${u(d - 1)} % ${UPDATES.length}u])`),
        ])();
  const c = (d: number) => pick([`(${u(d)} % 3u == 0u)`, `(lane < ${below(lanes)}u)`, `(${u(d)} > ${u(d)})`]);
  const item = (d: number) => pick([() => anyItem(d).path, () => `build(${u(d)}, ${u(d)})`])();

  const update = () => {
    const index = below(UPDATES.length);
    const target = updating && below(3) ? `right.counters[${index}]` : `output.totals[${index}]`;
    return `atomic${pick(UPDATES[index])}(&${target}, ${u(1)});`;
  };
  const block = (d: number) => Array.from({ length: 1 + below(3) }, () => statement(d)).join('\n');
  const statement = (d: number): string => {
    const k = `k${names++}`;
    const { space, path } = ownItem();
    const simple = [
      () => `${pick(['a', 'b'])} ${pick(['+=', '^='])} ${u(2)};`,
      () => `${path}.${word(1)} ${pick(['=', '+=', '^='])} ${u(2)};`,
      () => `${path}.signed -= i32(${u(1)});`,
      () => `${path}.at = ${item(1)}.at.zxy + ${u(1)};`,
      () => `${path}.parts[${u(1)} & 1u] = ${item(1)}.parts[${u(0)} & 1u];`,
      () => `${path} = ${item(1)};`,
      () => `a += stir_${space}(&${path}, ${u(1)});`,
      () => `{ let ${k} = &${path}.parts[a & 1u]; a++; b += ${k}.pair.x; (*${k}).list[b % 3u] = ${u(1)}; }`,
      () => `{ let ${k} = ${path}; ${path}.tag++; b ^= ${k}.tag + ${k}.${word(0)}; }`,
      () => `swap(&a, &b);`,
      () => `atomicAdd(&bins[${u(1)} % 7u], 1u);`,
      () => `atomicMin(&output.least, i32(${u(1)}));`,
      update,
      update,
    ];
    const nested = [
      () => `if ${c(1)} { ${block(d - 1)} } else { ${block(d - 1)} }`,
      () => `for (var ${k} = lane % 3u; ${k} < 3u; ${k}++) { if ${c(0)} { continue; } ${block(d - 1)} }`,
      () => `{ let ${k} = &b; var b = *${k} + a; ${block(d - 1)} *${k} ^= b; }`,
      () => `{ var a = a + 1u; { let same = a * same; ${block(d - 1)} } b += a; }`,
      () => `{ var mine = ${item(1)}; ${block(d - 1)} a ^= digest(mine); }`,
      () => `{ const max = ${below(9)}u; let Item = max + a; b += Item; } ${block(d - 1)}`,
    ];
    return pick(d > 0 && below(2) ? nested : simple)();
  };

  const phase = () => {
    owned = SHARED.filter(() => below(2));
    updating = below(3) > 0;
    return `${block(2)}\n${block(1)}\n${pick(['workgroupBarrier(); storageBarrier();', 'meet();'])}`;
  };
  const phases = (d: number): string => {
    const k = `k${names++}`;
    if (d <= 0) return phase();
    return pick([
      phase,
      () => `for (var ${k} = 0u; ${k} < 1u + rounds % 3u; ${k}++) { ${phases(d - 1)} ${phase()} }`,
      () => `if rounds % 2u == ${below(2)}u { ${phases(d - 1)} } else { ${phase()} }`,
      () =>
        `if lane == ${below(lanes)}u { vote = a; } let ${k} = workgroupUniformLoad(&vote); b += ${k}; if ${k} % 4u != 0u { ${phases(d - 1)} }`,
    ])();
  };
  const stir = (space: string) => `
fn stir_${space}(p: ptr<${space}, Item${space === 'storage' ? ', read_write' : ''}>, by: u32) -> u32 {
  let part = &p.parts[by & 1u];
  if by % 5u == 0u { return part.pair.y; }
  (*part).list[by % 3u] += p.tag;
  (*p).tag ^= by;
  return p.at.z;
}`;

  const text = `const LANES = ${lanes}u;
struct Part { pair: vec2u, list: array<u32, 3> }
struct Item { tag: u32, signed: i32, at: vec3u, @align(16) parts: array<Part, 2> }
struct Board { counters: array<atomic<u32>, ${UPDATES.length}>, items: array<Item, LANES> }
struct Output { totals: array<atomic<u32>, ${UPDATES.length}>, least: atomic<i32>, items: array<Item> }
@group(0) @binding(0) var<storage> input: array<u32>;
@group(0) @binding(1) var<storage, read_write> output: Output;
var<workgroup> left: array<Item, LANES>;
var<workgroup> right: Board;
var<workgroup> bins: array<atomic<u32>, 7>;
var<workgroup> vote: u32;
var<private> kept: Item;
fn build(a: u32, b: u32) -> Item {
  return Item(a, i32(b), vec3(a + b, a * 3u, b >> 2u), array(Part(vec2(b, a), array(a, 7u, b)), Part(vec2(~a), array(1u, b, 2u))));
}
fn digest(item: Item) -> u32 {
  var sum = item.tag * 31u + u32(item.signed) + dot(item.at, vec3(3u, 5u, 7u));
  for (var k = 0; k < 2; k++) {
    let item = item.parts[k];
    sum = sum * 33u + item.pair.x + item.pair.y * 9u + item.list[0] + item.list[1] * 11u + item.list[2] * 13u;
  }
  return sum;
}
fn swap(a: ptr<function, u32>, b: ptr<function, u32>) { let held = *a; *a = *b; *b = held; }
fn meet() { storageBarrier(); workgroupBarrier(); }
${['function', 'private', 'workgroup', 'storage'].map(stir).join('')}
@compute @workgroup_size(${sides}) fn main(@builtin(local_invocation_index) lane: u32, @builtin(workgroup_id) group: vec3u) {
  let first = group.x * LANES; let rounds = input[group.x + ${below(100)}u]; let same = rounds % 11u;
  var a = input[first + lane]; var b = same; var mine = build(a, lane); var spare: array<Item, 2>;
  ${SHARED.map(({ at }, k) => `${at('lane')} = build(a * ${k + 2}u, lane + ${k}u);`).join(' ')}
  meet();
  ${Array.from({ length: 3 }, () => phases(2)).join('\n')}
  for (var k = 0u; k < 7u; k++) { b = b * 3u + atomicLoad(&bins[k]) + atomicLoad(&right.counters[k % ${UPDATES.length}u]); }
  a += digest(mine) + digest(spare[0]) * 3u + digest(spare[1]) * 5u + digest(kept) * 7u;
  output.items[first + lane].at += vec3(a, b, digest(left[lane]) * 3u + digest(right.items[lane]));
}`;
  return { text, words: 8 + groups * lanes * ITEM_WORDS };
}
