import { expect, test } from 'vitest';
import { testDevice } from '../../test/device';
import { runKernel } from '../../test/kernel';
import { GpuMachine } from '../gpu/gpu-machine';
import { ModelMachine } from './model-machine';

const device = await testDevice();

// Each is valid WGSL: declarations, and then the body of an entry point with `l`, its local index, and `o`, a word of its own.
// prettier-ignore
const PROGRAMS = [
  ['', 'let max = max(l, 2u); out[o] = max;'],
  ['', 'var x = l; { var x = x + 1u; { let x = x * 2u; out[o] = x; } }'],
  ['const N = 3u;', 'const N = N + 1u; var a: array<u32, N>; a[3] = N; out[o] = a[3];'],
  ['', 'let i = l; for (var i = i; i < 5u; i++) { let i = i * 2u; out[o] += i; }'],
  ['', 'let u32 = u32(l); let vec2u: vec2u = vec2u(u32); out[o] = vec2u.y;'],
  ['struct S { a: u32 } fn f(S: S) -> S { return S; }', 'let S = f(S(l)); out[o] = S.a;'],
  ['const n = 2; fn f(n: u32, a: array<u32, n>) -> array<u32, n> { return array(a[1], n); }', 'out[o] = f(l, array(1u, 2u))[1];'],
  ['fn min(a: u32, b: u32) -> u32 { return a + b; } fn countOneBits(a: u32) -> u32 { return a; }', 'out[o] = min(l, countOneBits(7u));'],
  ['fn f(a: u32) -> u32 { return a + 1u; }', 'let f = f(l); out[o] = f;'],
  ['alias f32 = u32; struct vec3f { q: f32 }', 'out[o] = vec3f(f32(l)).q;'],
  ['fn mat2x2(a: u32) -> u32 { return a; } fn atomicAdd(a: u32) -> u32 { return a; }', 'out[o] = mat2x2(atomicAdd(l));'],
  ['', 'let k = 7u; var i = 0u; loop { let k = k + i; if i > 9u { break; } continuing { let k = k + 1u; i += k; break if k > 9u; } } out[o] = i;'],
  ['', 'var i = 0u; loop { continuing { while i < l + 3u { i++; } break if true; } } out[o] = i;'],
  ['const A = countOneBits(B) + reverseBits(0x80000000u); const B = extractBits(0xf0u, 4, 3); var<workgroup> t: array<u32, A>;', 't[l] = A; out[o] = t[l];'],
  ['const A = bitcast<u32>(4i) + u32(firstLeadingBit(-1) + 1); var<private> t: array<u32, insertBits(A, 1u, 0, 1)>;', 't[4] = A; out[o] = t[4];'],
  ['override A = 2u; override B = countLeadingZeros(A) - 26u; var<workgroup> t: array<u32, B>;', 't[l] = B; out[o] = t[l];'],
  ['override A = 2; override F = 1.5; override ON = true; override UNUSED: u32;', 'out[o] = u32(f32(A) * F) + u32(ON);'],
  ['', 'out[o] = bitcast<u32>(~0) - bitcast<u32>(-2147483648) + bitcast<vec2u>(vec2(-1, 2)).x + bitcast<u32>(4294967295);'],
  ['', 'out[o] = u32(countOneBits(-1) + firstTrailingBit(8) + reverseBits(1) / 1000000 + 3000);'],
  ['/* a /* nested\nenable f16;\n*/ comment */ // and /* no more', 'out[o] = 1u /*/ 2 */ + /**/ l; // */'],
  ['', 'var v = vec4u(l, 1, 2, 3); v.wx = v.xw; v.zyx.xy += vec2u(5, 6); v.yz.y *= 2u; let p = &v; p.xy = p.yx; (*p).zw *= 2u; out[o] = dot(v, vec4u(1, 10, 100, 1000));'],
  ['var<workgroup> w: array<vec3u, 4>;', 'w[l].zx = vec2u(l, 9); out[o] = w[l].z + w[l].x;'],
  ['const TABLE = array(3, 1, 4, 1); const M = mat2x2(1, 2, 3, 4);', 'out[o] = u32(TABLE[l]) + u32(M[l % 2][l / 2]) + u32(vec4(5, 6, 7, 8)[l]);'],
  ['', 'out[o] = (1u << l) + u32(1 << l) + u32(select(0, 1, l > 1u)) + select(2u, 3, l > 2u);'],
  ['', 'let é = l; let Δ_1 = é + 0X1Fu; out[o] = Δ_1 + u32(0x1.8p1) + u32(1e1f) + u32(.5e1) + u32(2.f);'],
  ['struct P { a: u32, b: array<vec2<u32>, 2,>, }; alias Q = array<P, 2>;;', 'var q: Q; let p = &q[l % 2].b; p[1].y = l; (*p)[0] = vec2(3); out[o] = q[l % 2].b[1][1] + p[0].x;'],
  ['fn f(p: ptr<storage, array<u32>, read_write>, i: u32) { (*p)[i] = arrayLength(p); }', 'f(&out, o);'],
  ['fn f(p: ptr<workgroup, u32>) { *p += 2u; } var<workgroup> w: array<u32, 4>;', 'f(&w[l]); out[o] = w[l];'],
  ['', 'switch l { case 0, 2, { out[o] = 5u; } case 1u, default { if l == 1u { break; } out[o] = 6u; } }'],
  ['', 'for (;;) { out[o]++; if out[o] > l { break; } } for (_ = 1; false; out[o]--) { } ;;'],
  ['const_assert(1 < 2); @must_use fn f() -> u32 { const_assert true; return 4u; }', '_ = f(); _ = &out; out[o] = f();'],
  ['', 'let a = l < 2u; let b = (l > 0u) == a; out[o] = u32(a & b) + u32(a | !b) + u32(all(vec2(l) >= vec2(1u))) + u32((l>>1u)>=1u);'],
  ['', 'let r = frexp(f32(l) + 8.0); let m = modf(vec2(2.5, f32(l))); out[o] = u32(r.exp) + u32(m.whole.x) + u32(frexp(4.0).exp) + u32(modf(3.5).whole);'],
  ['var<private> a = array(1u, 2u); var<private> b = vec2(1, 2.5); var<private> c: mat2x2f;', 'out[o] = a[l % 2] + u32(b.y * 2) + u32(c[0].x);'],
  ['', 'out[o] = u32(vec3u().x) + vec4u(vec2(), l, 1).z + u32(vec2f(vec2(l)).y) + vec2<u32>(vec2(1.5, 2.5)).y + u32(bool(l)) + array<u32, 2>()[1];'],
  ['', '@diagnostic(off, derivative_uniformity) { out[o] = l; } @diagnostic(off, derivative_uniformity) for (var i = 0u; i < l; i++) @diagnostic(off, derivative_uniformity) { out[o]++; }'],
  ['fn f(a: u32) -> u32 { loop /* { */ { if a > 0u { return 1u; } else { return 2u; } } }', 'out[o] = f(l);'],
  ['fn f(a: u32) -> u32 { while true { if a < 9u { break; } } { return a; } }', 'out[o] = f(l);'],
  ['', 'out[o] = pack4x8unorm(vec4(0.2)) + u32(unpack2x16float(0x3c00).x) + dot4U8Packed(0x01020304, 0x01010101) + u32(ldexp(1.0, 3)) + u32(ldexp(1, i32(l)));'],
  ['', 'out[o] = u32(-2147483648 + i32(l) < 0) + u32(i32(l) - -1) + u32(4294967295 - l > 0) + u32(4294967296 > 1) + u32(abs(-3)) + u32(min(1, 2u));'],
  ['var<workgroup> a: atomic<i32>;', 'if l == 0u { let r = atomicCompareExchangeWeak(&a, 1, 2); out[o] = u32(r.exchanged) + u32(r.old_value) + 5u; }'],
  ['@group(3) @binding(0) var picture: texture_2d<f32>; @group(3) @binding(1) var how: sampler; @fragment fn shade(@builtin(position) at: vec4f) -> @location(0) vec4f { if at.x < 0 { discard; } return textureSample(picture, how, dpdx(at.xy)); } @vertex fn place() -> @builtin(position) vec4f { return vec4f(); }', 'let picture = l; out[o] = picture;'],
];

test.each(PROGRAMS)('the model and a guarded GPU agree on: %s %s', async (before, body) => {
  const text = `${before}
    @group(0) @binding(0) var<storage, read_write> out: array<u32>;
    @compute @workgroup_size(2, 2) fn main(@builtin(local_invocation_index) l: u32, @builtin(workgroup_id) g: vec3u) {
      let o = 4u * g.x + l;
      ${body}
    }`;
  const [model, gpu] = [new ModelMachine(), new GpuMachine(device, { guarded: true })];
  const expected = await runKernel(gpu, text, { out: new Uint32Array(8) }, 2).finally(() => gpu.dispose());
  expect(expected.out.some((word) => word > 0)).toBe(true);
  expect(await runKernel(model, text, { out: new Uint32Array(8) }, 2)).toEqual(expected);
  expect(model.report().hazards).toEqual([]);
});

test('linear indices count along x first', async () => {
  const text = `@group(0) @binding(0) var<storage, read_write> out: array<u32>;
    @compute @workgroup_size(2, 3, 2) fn main(
      @builtin(global_invocation_index) g: u32, @builtin(workgroup_index) w: u32, @builtin(local_invocation_index) l: u32,
    ) { out[g] = 100u * w + l; }`;
  const run = (machine) => runKernel(machine, text, { out: new Uint32Array(144) }, [3, 2, 2]);
  expect(await run(new ModelMachine())).toEqual(await run(new GpuMachine(device)));
});
