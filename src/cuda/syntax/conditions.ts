import { integerOperation } from '../tree/arithmetic';
import { bytesOf, readNumber } from './literals';
import type { Macros } from './macros';
import { PRECEDENCE, type Token, fail, operatorAt } from './tokens';

function resolveDefined(line: Token[], macros: Macros): Token[] {
  const tokens: Token[] = [];
  for (let at = 0; at < line.length; at++) {
    const token = line[at];
    if (token.text !== 'defined') tokens.push(token);
    else {
      const bracketed = line[at + 1]?.text === '(';
      const name = line[at + (bracketed ? 2 : 1)]?.text;
      tokens.push({ ...token, kind: 'number', text: macros.defined.has(name) ? '1' : '0' });
      at += bracketed ? 3 : 1;
    }
  }
  return tokens;
}

/** Whether the condition of an `#if` holds. */
export function holds(directive: Token, line: Token[], macros: Macros): boolean {
  const tokens = macros.expand(resolveDefined(line, macros));
  let at = 0;
  const refuse = (): never => fail(directive.place, `The condition of this #${directive.text} is not a whole number.`);
  const expect = (text: string): unknown => tokens[at++]?.text === text || refuse();

  function operand(): bigint {
    const token = tokens[at++] ?? refuse();
    if (token.kind === 'name') return BigInt(token.text === 'true');
    if (token.kind === 'character') return BigInt(bytesOf(token)[0]);
    if (token.kind === 'number') {
      const { value } = readNumber(token);
      return typeof value === 'bigint' ? value : refuse();
    }
    if (token.text === '!') return BigInt(!operand());
    if (token.text === '-') return -operand();
    if (token.text === '~') return ~operand();
    if (token.text === '+') return operand();
    if (token.text !== '(') refuse();
    const value = conditional();
    expect(')');
    return value;
  }

  function binary(above: number): bigint {
    for (let left = operand(); ;) {
      const { text, length } = operatorAt(tokens, at);
      const level = PRECEDENCE.get(text) ?? 0;
      if (level <= above) return left;
      at += length;
      left = BigInt.asIntN(64, integerOperation(text, left, binary(level)) ?? 0n);
    }
  }

  function conditional(): bigint {
    const condition = binary(0);
    if (tokens[at]?.text !== '?') return condition;
    at++;
    const [yes, , no] = [conditional(), expect(':'), conditional()];
    return condition ? yes : no;
  }

  const value = conditional();
  return at < tokens.length ? refuse() : value !== 0n;
}
