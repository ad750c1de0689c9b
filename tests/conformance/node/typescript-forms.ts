import type { Nothing } from './nowhere.ts';
import { type EventEmitter as Emitter, once } from 'node:events';

interface Job<T> { run(): Promise<T> }
type Größe = 'klein' | '😀'
declare const later: number;
namespace Shapes { export type Box = [number, number] }

abstract class Base<T> implements Job<T> {
  declare label: string;
  abstract size: number;
  protected static readonly limit?: number = 2
  private ['computed'] = 1;
  get: unknown
  abstract run(): Promise<T>;
  twice(this: Base<T>, a: number): number;
  twice(a: any) { return a * 2; }
}

class Quick extends Base<string> {
  size!: number;
  override async run(): Promise<string> { return 'ran'; }
}

const pair = async <K, V>(key: K, value?: V):
  Promise<K> => key;
const tag = <T,>(parts: TemplateStringsArray): string => parts[0];
function isText(value: unknown): value is string { return typeof value === 'string'; }
const make = async <
  T
>(value: T) => value;

const [low, high, other] = [1, 2, 3] as const;
console.log(low < high && other > (high), low < high, other > high);
console.log(low < tag.length || other > (high + 1), low < tag.length && other > (high));
const tagText = tag<string>;
console.log(low < other >> 1, low < tag.length << 1, low < high > -1, tagText`bare`);
console.log(await pair<Größe, number>('klein'), tag<number>`tagged`, typeof once);
const quick = new Quick() satisfies Job<string>
type Gap = 1
(console.log)(Object.keys(quick), quick!.twice(2), isText(await make<string>('a')));
try {
  throw new Map<string, Array<number>>([['k', [1]]]);
} catch (error: any) {
  console.log(error as Map<string, number[]>, await quick.run());
}
