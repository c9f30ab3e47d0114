import type { Layout } from '../../wgsl/layout';

const ROW_BYTES = 16;
const MAX_ROWS = 24;

/** A stretch of one row: a member, or with no name, padding. */
export interface LayoutCell {
  name?: string;
  bytes: number;
}

/** Where a struct's members lie, in rows of 16 bytes. A member that fills several rows takes one, with all their bytes. */
export interface StructLayout {
  title: string;
  bytes: number;
  padding: number;
  rows: { offset: number; cells: LayoutCell[] }[];
  isCut: boolean;
}

interface Member {
  name: string;
  offset: number;
  bytes: number;
}

function membersOf(layout: Layout, name: string, offset: number): Member[] {
  if (layout.kind === 'struct')
    return layout.members.flatMap((each) =>
      membersOf(each.layout, name ? `${name}.${each.name}` : each.name, offset + each.offset),
    );
  // A matrix of three rows has padding after each column.
  if (layout.kind === 'array' && layout.stride > layout.element.size && (layout.count ?? Infinity) <= 4)
    return Array.from({ length: layout.count! }, (_, k) =>
      membersOf(layout.element, `${name}[${k}]`, offset + k * layout.stride),
    ).flat();
  return [{ name: name || 'value', offset, bytes: layout.size }];
}

function drawn(title: string, members: Member[], bytes: number): StructLayout {
  const rows: StructLayout['rows'] = [];
  let at = 0;
  const fill = (end: number, name?: string): void => {
    while (at < end) {
      if (at % ROW_BYTES === 0) rows.push({ offset: at, cells: [] });
      const whole = at % ROW_BYTES ? 0 : Math.floor((end - at) / ROW_BYTES) * ROW_BYTES;
      const taken = whole || Math.min(end - at, ROW_BYTES - (at % ROW_BYTES));
      rows.at(-1)!.cells.push({ name, bytes: taken });
      at += taken;
    }
  };
  for (const member of members) {
    fill(member.offset);
    fill(member.offset + member.bytes, member.name);
  }
  fill(bytes);
  const padding = members.reduce((rest, member) => rest - member.bytes, bytes);
  return { title, bytes, padding, rows: rows.slice(0, MAX_ROWS), isCut: rows.length > MAX_ROWS };
}

/** The structs of a buffer or a uniform, and an element that is no struct but has padding. */
export function layoutsOf(layout: Layout): StructLayout[] {
  if (layout.kind === 'scalar') return [];
  if (layout.kind === 'array') {
    const element = drawn('An element', membersOf(layout.element, '', 0), layout.stride);
    return layout.element.kind === 'struct' || element.padding ? [element] : [];
  }
  const last = layout.members.at(-1)!;
  if (last.layout.kind !== 'array' || last.layout.count)
    return [drawn('The struct', membersOf(layout, '', 0), layout.size)];
  const head = membersOf({ ...layout, members: layout.members.slice(0, -1) }, '', 0);
  return [...(head.length ? [drawn(`Before ${last.name}`, head, last.offset)] : []), ...layoutsOf(last.layout)];
}
