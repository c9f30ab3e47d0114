export interface Builtin {
  name: string;
  kind: 'function' | 'value' | 'attribute';
  signature: string;
  text: string;
}

function functions(table: string): Builtin[] {
  return table
    .trim()
    .split('\n')
    .flatMap((row) => {
      const [names, parameters, text] = row.split(' | ');
      return names.split(' ').map((name) => ({ name, kind: 'function' as const, signature: name + parameters, text }));
    });
}

const value = (name: string, type: string, text: string): Builtin => ({
  name,
  kind: 'value',
  signature: `@builtin(${name}) ${type}`,
  text,
});
const attribute = (name: string, parameters: string, text: string): Builtin => ({
  name,
  kind: 'attribute',
  signature: `@${name}${parameters}`,
  text,
});

/** WGSL's built-ins for compute kernels. Numeric functions take vectors too, a component at a time. */
export const BUILTINS: Builtin[] = [
  value('local_invocation_index', 'u32', 'This invocation’s number within its workgroup: the lane.'),
  value('local_invocation_id', 'vec3u', 'This invocation’s position within its workgroup.'),
  value('global_invocation_id', 'vec3u', 'workgroup_id × workgroup size + local_invocation_id.'),
  value('workgroup_id', 'vec3u', 'This workgroup’s position in the dispatch.'),
  value('num_workgroups', 'vec3u', 'How many workgroups the dispatch has along each dimension.'),
  value('subgroup_size', 'u32', 'Invocations in a subgroup: a power of two from 4 to 128. Needs `enable subgroups;`.'),
  value(
    'subgroup_invocation_id',
    'u32',
    'This invocation’s number within its subgroup. It need not follow the local index.',
  ),
  attribute('compute', '', 'Marks a function as a kernel.'),
  attribute('workgroup_size', '(x, y, z)', 'Invocations in one workgroup. Every GPU allows 256 in all.'),
  attribute('builtin', '(name)', 'Gives a parameter a value that the GPU supplies.'),
  attribute('binding', '(n)', 'A buffer’s slot. Lockstep binds buffers by name, so any free number will do.'),
  attribute('group', '(n)', 'A buffer’s bind group, from 0 to 3.'),
  ...functions(`
workgroupBarrier | () | Waits for the whole workgroup, and makes its writes to workgroup memory visible. Every invocation must reach it.
storageBarrier | () | Waits for the whole workgroup, and orders its accesses to storage buffers. It does nothing between workgroups.
workgroupUniformLoad | (p: ptr<workgroup, T>) -> T | A barrier and a load whose result counts as uniform, so a later barrier may depend on it.
arrayLength | (p: ptr<storage, array<T>>) -> u32 | The number of elements in the bound range.
atomicLoad | (p: ptr<atomic<T>>) -> T | Reads an atomic.
atomicStore | (p: ptr<atomic<T>>, v: T) | Writes an atomic.
atomicAdd atomicSub atomicMin atomicMax atomicAnd atomicOr atomicXor | (p: ptr<atomic<T>>, v: T) -> T | Combines v into the atomic in one indivisible step, and returns the old value. T is u32 or i32.
atomicExchange | (p: ptr<atomic<T>>, v: T) -> T | Stores v, and returns the old value.
atomicCompareExchangeWeak | (p: ptr<atomic<T>>, expected: T, v: T) | Stores v if the atomic holds expected. The result has old_value and exchanged; it may fail for no reason, so loop.
subgroupAdd subgroupMul subgroupMin subgroupMax subgroupAnd subgroupOr subgroupXor | (v: T) -> T | Combines v over the active invocations of the subgroup. All of them get the result.
subgroupExclusiveAdd subgroupExclusiveMul | (v: T) -> T | Combines v over the active invocations before this one.
subgroupInclusiveAdd subgroupInclusiveMul | (v: T) -> T | Combines v over the active invocations up to and including this one.
subgroupAll subgroupAny | (b: bool) -> bool | Whether b holds for all, or any, of the subgroup’s active invocations.
subgroupBallot | (b: bool) -> vec4u | A bit for each invocation of the subgroup, set where b holds.
subgroupElect | () -> bool | True for the first active invocation of the subgroup.
subgroupBroadcast subgroupShuffle | (v: T, id: u32) -> T | The v of the subgroup’s invocation id, which for a broadcast is a constant.
subgroupBroadcastFirst | (v: T) -> T | The v of the first active invocation.
subgroupShuffleXor | (v: T, mask: u32) -> T | The v of the invocation whose number is this one’s XOR mask.
subgroupShuffleUp subgroupShuffleDown | (v: T, delta: u32) -> T | The v of the invocation delta places before (up) or after (down) this one.
select | (if_false: T, if_true: T, condition: bool) -> T | Chooses without a branch. Both values are computed. Mind the order.
all any | (b: vecN<bool>) -> bool | Whether all, or any, of the components are true.
bitcast | <T>(v) -> T | The same bits as another type.
min max | (a: T, b: T) -> T | The smaller, or the larger, of the two.
clamp | (v: T, low: T, high: T) -> T | v, kept between low and high.
saturate | (x: f32) -> f32 | x, kept between 0 and 1.
abs | (v: T) -> T | The absolute value.
sign | (v: T) -> T | −1, 0 or 1.
countOneBits | (v: T) -> T | The number of bits that are set.
countLeadingZeros countTrailingZeros | (v: T) -> T | Zero bits above the highest, or below the lowest, set bit. 32 for 0.
firstLeadingBit firstTrailingBit | (v: T) -> T | The position of the highest, or lowest, set bit. All ones for 0.
reverseBits | (v: T) -> T | The 32 bits in the opposite order.
extractBits | (v: T, offset: u32, count: u32) -> T | A field of bits. A signed one is sign-extended.
insertBits | (v: T, field: T, offset: u32, count: u32) -> T | v with a field of bits replaced.
floor ceil trunc | (x: f32) -> f32 | Rounds down, up, or towards zero.
round | (x: f32) -> f32 | Rounds to the nearest integer, a half to the even one.
fract | (x: f32) -> f32 | x − floor(x).
fma | (a: f32, b: f32, c: f32) -> f32 | a × b + c. It need not be fused.
mix | (a: f32, b: f32, t: f32) -> f32 | a × (1 − t) + b × t.
step | (edge: f32, x: f32) -> f32 | 1 from edge on, and 0 below it.
smoothstep | (low: f32, high: f32, x: f32) -> f32 | Rises smoothly from 0 at low to 1 at high.
sqrt inverseSqrt | (x: f32) -> f32 | The square root, or one over it.
exp exp2 log log2 | (x: f32) -> f32 | Powers and logarithms, to base e or 2.
pow | (x: f32, y: f32) -> f32 | x to the power y, for x above 0.
ldexp | (x: f32, e: i32) -> f32 | x × 2^e.
frexp | (x: f32) | Splits x into fract and exp, with x = fract × 2^exp.
modf | (x: f32) | Splits x into fract and whole.
sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh | (x: f32) -> f32 | Angles are in radians. The accuracy varies between GPUs.
atan2 | (y: f32, x: f32) -> f32 | The angle of the point (x, y).
degrees radians | (x: f32) -> f32 | Converts an angle to this unit.
dot | (a: vecN<T>, b: vecN<T>) -> T | The sum of the components’ products.
cross | (a: vec3f, b: vec3f) -> vec3f | The cross product.
length | (v: vecN<f32>) -> f32 | The Euclidean length.
distance | (a: vecN<f32>, b: vecN<f32>) -> f32 | length(a − b).
normalize | (v: vecN<f32>) -> vecN<f32> | v divided by its length.
transpose | (m: matCxR<f32>) -> matRxC<f32> | Swaps rows and columns.
determinant | (m: matNxN<f32>) -> f32 | The determinant.
pack4x8unorm | (v: vec4f) -> u32 | Four values from 0 to 1 as bytes, the first lowest: an RGBA pixel.
unpack4x8unorm | (word: u32) -> vec4f | Four bytes as values from 0 to 1.
pack2x16float | (v: vec2f) -> u32 | Two half-precision floats in a word.
unpack2x16float | (word: u32) -> vec2f | The two half-precision floats of a word.
pack4xU8 | (v: vec4u) -> u32 | The low bytes of four values in a word.
unpack4xU8 | (word: u32) -> vec4u | The four bytes of a word.
dot4U8Packed | (a: u32, b: u32) -> u32 | The dot product of two words of four bytes.
`),
];

export const KEYWORDS =
  `alias break case const const_assert continue continuing default else enable false fn for if let loop override
return struct switch true var while storage uniform workgroup private read read_write array atomic bool f32 i32 u32 ptr
vec2f vec3f vec4f vec2i vec3i vec4i vec2u vec3u vec4u mat2x2f mat3x3f mat4x4f`.split(/\s+/);
