import { type KernelIr, type MemoryOperation, type Operation, type Register, statementsIn } from '../../agpu/ir';
import type { Piece } from '../sample/traffic';

/** One instruction moves at most this many bytes for a lane. */
const PIECE_BYTES = 16;
/** These only watch a kernel, and a GPU does not run them. */
const WATCHING: Operation['kind'][] = ['checkValue', 'chooseSide', 'statement', 'probe'];

export function readBy(operation: Operation): Register[] {
  if (WATCHING.includes(operation.kind)) return [];
  return 'offset' in operation ? [...operation.inputs, operation.offset] : operation.inputs;
}

/** Which operation makes each temporary of a kernel, and which ones use each register. */
export class Uses {
  private readonly makers = new Map<Register, Operation>();
  /** A use by a branch or a loop is `undefined`. */
  private readonly users = new Map<Register, (Operation | undefined)[]>();

  constructor({ blocks, body }: KernelIr) {
    const note = (register: Register, user?: Operation): void =>
      void (this.users.get(register)?.push(user) ?? this.users.set(register, [user]));
    for (const operation of blocks.flatMap(({ operations }) => operations)) {
      for (const out of operation.outs) if (out.kind === 'temporary') this.makers.set(out, operation);
      for (const input of readBy(operation)) note(input, operation);
    }
    for (const statement of statementsIn(body)) {
      if (statement.kind === 'branch') note(statement.way);
      if (statement.kind === 'leave') note(statement.condition);
    }
  }

  makerOf(register: Register): Operation | undefined {
    return this.makers.get(register);
  }

  onlyUserOf(register: Register): Operation | undefined {
    const users = this.users.get(register);
    return users?.length === 1 ? users[0] : undefined;
  }

  isUsed(register: Register): boolean {
    return this.users.has(register);
  }

  /** The instructions that an access becomes. A compiler loads only the parts of a value that are used. */
  piecesOf(operation: MemoryOperation): Piece[] {
    const parts = operation.parts
      .filter((_, k) => operation.kind !== 'load' || this.isUsed(operation.outs[k]))
      .map(({ offset }) => offset);
    const pieceOf = (part: number): number => Math.floor(part / PIECE_BYTES);
    return [...new Set(parts.map(pieceOf))].map((index) => {
      const piece = parts.filter((part) => pieceOf(part) === index);
      return { offset: piece[0], words: (piece.at(-1)! >> 2) - (piece[0] >> 2) + 1 };
    });
  }

  /** Whether an atomic only adds 1, and nothing wants to know what it found. */
  isIncrement(operation: MemoryOperation): boolean {
    const [amount] = operation.inputs;
    if (operation.kind !== 'atomic' || operation.name !== 'add' || amount.kind !== 'constant') return false;
    return amount.bits === 1 && !operation.outs.some((out) => this.isUsed(out));
  }
}
