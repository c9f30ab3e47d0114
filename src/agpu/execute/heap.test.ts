import { expect, test } from 'vitest';
import { BudgetError } from '../errors';
import { Heap } from './heap';

test('what is released is used again, joined with its neighbours and zeroed', () => {
  const heap = Heap.take(0);
  const [first, second, third, last] = [100, 200, 300, 64].map((bytes) => heap.allocate(bytes));
  heap.bytesOf(second).fill(7);
  for (const each of [third, first, second]) heap.release(each);
  const whole = heap.allocate(last.address);
  expect([whole.address, heap.bytesOf(whole).some(Boolean)]).toEqual([0, false]);
});

test('a recycled heap is as good as new', () => {
  const heap = Heap.take(64);
  heap.bytesOf(heap.allocate(64)).fill(7);
  heap.recycle();
  const again = Heap.take(0);
  expect([again === heap, again.bytesOf(again.allocate(256)).some(Boolean)]).toEqual([true, false]);
});

test('its contents last as it grows, and it refuses more than WebAssembly can address', () => {
  const heap = Heap.take(0);
  heap.i32[heap.allocate(4).address / 4] = 5;
  const far = heap.allocate(2 ** 26);
  heap.i32[(far.address + far.bytes) / 4 - 1] = 6;
  expect([heap.i32[0], heap.bytesOf(far).at(-4)]).toEqual([5, 6]);
  expect(() => heap.allocate(2 ** 32)).toThrow(BudgetError);
});
