import { readdirSync } from 'node:fs';
import type { Bench } from './bench.js';

/** A POST if it has a body, else a GET. The key and the agent context are added. */
export interface BenchRequest {
  path: string;
  body?: object;
  headers?: Record<string, string>;
  /** Send the body as it is, without an agent context. */
  verbatim?: boolean;
}

/** A rate at 64 connections, as a share of the floor. */
export interface LoadScenario {
  name: string;
  target?: number;
  /** How many accounts share the load. Default: one. */
  accounts?: number;
  /** For a batch, whose rate is counted in items. */
  itemsPerRequest?: number;
  /** Thousands of different ones; they are shuffled and sent round and round. */
  requests(bench: Bench): BenchRequest[] | Promise<BenchRequest[]>;
}

export interface Measurement {
  /** With its unit: `3.1 s`. */
  result: string;
  target: string;
  met: boolean;
}

export interface CustomScenario {
  name: string;
  measure(bench: Bench): Promise<Measurement>;
}

/** Each file in `scenarios/` exports `scenarios: Scenario[]`. */
export type Scenario = LoadScenario | CustomScenario;

export async function readScenarios(filters: string[] = []): Promise<Scenario[]> {
  const folder = new URL('./scenarios/', import.meta.url);
  const scenarios: Scenario[] = [];
  for (const file of readdirSync('bench/scenarios')) {
    scenarios.push(...((await import(new URL(file.replace(/ts$/, 'js'), folder).href)).scenarios ?? []));
  }
  return scenarios.filter(
    ({ name }) => filters.length === 0 || filters.some((filter) => new RegExp(filter, 'i').test(name)),
  );
}
