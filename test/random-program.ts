import { randomStream } from '../src/workloads/common/random';

export const RESULTS_PER_LANE = 16;

/**
 * A valid kernel with exactly one result: every integer operation, exact float arithmetic, all control flow, calls
 * with pointers, and indexed private arrays. It reads `input`, and writes 16 words of `output` for each invocation.
 */
export function randomProgram(seed: number): string {
  const stream = randomStream(seed, 0);
  let drawn = 0;
  let names = 0;
  const below = (n: number) => stream(drawn++) % n;
  const pick = <T>(choices: T[]) => choices[below(choices.length)];
  const either = (depth: number, leaves: string[], makers: (() => string)[]) =>
    depth <= 0 || below(6) === 0 ? pick(leaves) : pick(makers)();
  const ARITHMETIC = ['+', '-', '*', '/', '%', '&', '|', '^'];
  const BITS = ['countOneBits', 'countLeadingZeros', 'countTrailingZeros', 'firstLeadingBit', 'firstTrailingBit'];
  let calls = false;

  // Every leaf is a run-time value, since constant overflow and constant division by zero do not compile.
  const u = (d: number): string =>
    either(
      d,
      ['a', 'b', 'lane', 'same', 'v.y', 'pair.second.x', 'hidden'],
      [
        () => `(${u(d - 1)} ${pick(ARITHMETIC)} ${u(d - 1)})`,
        () => `(${u(d - 1)} ${pick(ARITHMETIC)} ${pick(['3', '7u', '0xffffffff', '(1 << 31u)'])})`,
        () => `(${u(d - 1)} ${pick(['<<', '>>'])} ${u(d - 1)})`,
        () => `${pick([...BITS, 'reverseBits', '~'])}(${u(d - 1)})`,
        () => `${pick(['min', 'max', 'dot4U8Packed'])}(${u(d - 1)}, ${u(d - 1)})`,
        () => `insertBits(${u(d - 1)}, ${u(d - 1)}, ${u(d - 1)} % 32u, ${u(d - 1)} % 40u)`,
        () => `select(${u(d - 1)}, ${u(d - 1)}, ${c(d - 1)})`,
        () => `u32(${pick([i, c, f])(d - 1)})`,
        () => `table[${u(d - 1)} % 5u]`,
        () => `input[${u(d - 1)} % arrayLength(&input)]`,
        () => `${v(d - 1)}[${u(d - 1)} & 3u]`,
        () => `dot(${v(d - 1)}, ${v(d - 1)})`,
        () => (calls ? `helper(${u(d - 1)}, &b)` : u(d - 1)),
      ],
    );
  const i = (d: number): string =>
    either(
      d,
      ['s', 'pair.first', 'i32(a)'],
      [
        () => `(${i(d - 1)} ${pick(ARITHMETIC)} ${i(d - 1)})`,
        () => `(${i(d - 1)} ${pick(['<<', '>>'])} ${u(d - 1)})`,
        () => `${pick([...BITS, 'abs', 'sign', '-'])}(${i(d - 1)})`,
        () => `extractBits(${i(d - 1)}, ${u(d - 1)} % 32u, ${u(d - 1)} % 40u)`,
        () => `clamp(${i(d - 1)}, -9, 1000)`,
        () => `select(-1, 2, ${c(d - 1)})`,
        () => `i32(${pick([u, f])(d - 1)})`,
      ],
    );
  // Small multiples of a quarter, on which fused and separate arithmetic agree.
  const small = (d: number) => `(f32(${i(d - 1)} % 200) * 0.25)`;
  const f = (d: number): string =>
    pick([
      () => `(${small(d)} ${pick(['+', '-', '*'])} ${small(d)})`,
      () => `${pick(['floor', 'ceil', 'round', 'trunc', 'abs', 'sign', '-'])}(${small(d)})`,
      () => `${pick(['min', 'max', 'step'])}(${small(d)}, ${small(d)})`,
    ])();
  const v = (d: number): string =>
    either(
      d,
      ['v', 'v.wzyx', 'vec4(a)'],
      [
        () => `(${v(d - 1)} ${pick(ARITHMETIC)} ${v(d - 1)})`,
        () => `(${v(d - 1)} * ${u(d - 1)})`,
        () => `vec4(${u(d - 1)}, pair.second, 5)`,
        () => `select(${v(d - 1)}, ${v(d - 1)}, ${v(d - 1)} > ${v(d - 1)})`,
        () => `unpack4xU8(${u(d - 1)})`,
      ],
    );
  const chain = (d: number) =>
    `${u(d)} ${pick([...'+-*/%'])} ${u(0)} ${pick([...'+-*/%'])} ${u(0)} ${pick([...'+-*'])} ${u(0)}`;
  const c = (d: number): string =>
    either(
      d,
      ['(lane % 3u == 0u)', '((a & 4u) != 0u)', '(same > 5u)'],
      [
        () => {
          const side = pick([u, i, f]);
          return `((${side(d - 1)}) ${pick(['<', '<=', '>', '>=', '==', '!='])} (${side(d - 1)}))`;
        },
        () => `(${c(d - 1)} ${pick(['&&', '||', '&', '|', '!='])} ${c(d - 1)})`,
        () => `!${c(d - 1)}`,
        () => `(${c(d - 1)} ${pick(['&&', '||'])} ${chain(d - 1)} ${pick(['<=', '==', '!='])} ${chain(d - 1)})`,
        () => `${pick(['all', 'any'])}(${v(d - 1)} >= ${v(d - 1)})`,
      ],
    );

  const block = (d: number, exits: string[]) =>
    Array.from({ length: 1 + below(3) }, () => statement(d, exits)).join('\n');
  const statement = (d: number, exits: string[]): string => {
    const k = `k${names++}`;
    const inLoop = [...exits, 'break;', 'continue;'];
    const simple = [
      () => `${pick(['a', 'b', 'hidden', 'v.z', 'pair.second.y'])} ${pick(['=', '+=', '^=', '*='])} ${u(2)};`,
      () => `${pick(['s', 'pair.first'])} ${pick(['=', '-='])} ${i(2)};`,
      () => `table[${u(1)} % 5u] ${pick(['=', '+='])} ${u(2)};`,
      () => `v = ${v(2)};`,
      () => `v[a & 3u]++;`,
      () => `{ let ${k} = a; a = b; b = ${k} + ${u(1)}; }`,
      () => `if ${c(1)} { ${pick(exits)} }`,
    ];
    const nested = [
      () => `if ${c(2)} { ${block(d - 1, exits)} } else if ${c(1)} { ${block(d - 1, exits)} } else { a++; }`,
      () => `for (var ${k} = 0u; ${k} < 3u + (lane & same & 3u); ${k}++) { a += ${k}; ${block(d - 1, inLoop)} }`,
      () => `var ${k} = ${u(1)} % 4u; while ${k} > 0u { ${k}--; ${block(d - 1, inLoop)} }`,
      () =>
        `var ${k} = 0u; loop { let step_${k} = 1u + (a & 1u); ${block(d - 1, inLoop)} continuing { ${k} += step_${k}; break if ${k} > 3u; } }`,
      () =>
        `switch ${u(1)} % 5u { case 0, 3: { ${block(d - 1, [...exits, 'break;'])} } case 1: {} default: { ${block(d - 1, exits)} } }`,
    ];
    return pick(d > 0 && below(2) ? nested : simple)();
  };

  const locals = `var s = i32(a) >> 7u; var v = vec4(a, b, lane, 9u); var pair = Pair(s, v.zx); var table: array<u32, 5>;`;
  const helper = block(2, ['return a + b;']) + block(1, ['return hidden;']);
  calls = true;
  const body = Array.from({ length: 4 }, () => block(2, ['if a % 8u == 0u { return; }'])).join('\n');
  const results = ['a', 'b', 'u32(s)', 'hidden', 'v.x', 'v.y', 'v.z', 'v.w', 'u32(pair.first)', 'pair.second.y'];
  return `struct Pair { first: i32, second: vec2u }
@group(0) @binding(0) var<storage> input: array<u32>;
@group(0) @binding(1) var<storage, read_write> output: array<u32>;
var<private> hidden = 3u;
var<private> lane: u32;
var<private> same: u32;
fn helper(start: u32, other: ptr<function, u32>) -> u32 {
  var a = start; var b = *other; *other += 1u; ${locals}
  ${helper}
  return a ^ table[1];
}
@compute @workgroup_size(40) fn main(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) group: vec3u) {
  lane = id.x; same = input[group.x] % 11u;
  var a = input[lane]; var b = same; ${locals}
  ${body}
  ${[...results, ...[0, 1, 2, 3, 4].map((k) => `table[${k}]`)].map((result, k) => `output[lane * ${RESULTS_PER_LANE}u + ${k}u] = ${result};`).join('\n')}
}`;
}
