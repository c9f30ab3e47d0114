/** JSON in which a typed array is a list of its numbers. Large answers are typed arrays. */
export function toJson(value: unknown): string {
  return JSON.stringify(value, (_, part: unknown) =>
    ArrayBuffer.isView(part) ? Array.from(part as Float64Array) : part,
  );
}
