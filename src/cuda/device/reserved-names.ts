import { stdEnumerants, stdFns, stdTypes } from 'wesl/core';
import { HELPER_NAMES } from './helpers';

/** The keywords and reserved words of the WGSL specification. */
const WGSL_WORDS = `
  NULL Self abstract active alias alignas alignof as asm asm_fragment async attribute auto await become break case
  cast catch class co_await co_return co_yield coherent column_major common compile compile_fragment concept const
  const_assert const_cast consteval constexpr constinit continue continuing crate debugger decltype default delete
  demote demote_to_helper diagnostic discard do dynamic_cast else enable enum explicit export extends extern
  external fallthrough false filter final finally fn for friend from fxgroup get goto groupshared highp if impl
  implements import inline instanceof interface layout let loop lowp macro macro_rules match mediump meta mod module
  move mut mutable namespace new nil noexcept noinline nointerpolation non_coherent noncoherent noperspective null
  nullptr of operator override package packoffset partition pass patch pixelfragment precise precision premerge priv
  protected pub public readonly ref regardless register reinterpret_cast require requires resource restrict return
  self set shared sizeof smooth snorm static static_assert static_cast std struct subroutine super switch target
  template this thread_local throw trait true try type typedef typeid typename typeof union unless unorm unsafe
  unsized use using var varying virtual volatile wgsl where while with writeonly yield`;

const OWN_NAMES =
  'launch Launch paused workgroup invocation block_index threadIdx blockIdx blockDim gridDim number firstBlock';

/** What no name of the user's may become. */
export const RESERVED_NAMES = [
  ...`${WGSL_WORDS} ${OWN_NAMES}`.trim().split(/\s+/),
  ...stdFns,
  ...stdTypes,
  ...stdEnumerants,
  ...HELPER_NAMES,
];
