import { expect } from 'vitest';

// An answer's typed array is a list in its JSON, so it is held against one as a list.
expect.addEqualityTesters([
  function (a, b, testers) {
    if (ArrayBuffer.isView(a) && Array.isArray(b)) return this.equals([...a], b, testers);
    return ArrayBuffer.isView(b) && Array.isArray(a) ? this.equals(a, [...b], testers) : undefined;
  },
]);
