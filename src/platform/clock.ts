import { type Day, dayOf } from '../domain/index.js';

/** Two times: the evaluation clock, by which intelligence ages, and real time, by which credentials and cursors do. */
export class Clock {
  private pinnedMs: number | undefined;
  private realOffsetMs = 0;

  constructor(pinned?: Date) {
    this.pinnedMs = pinned?.getTime();
  }

  /** The evaluation clock. */
  now(): Date {
    return new Date(this.pinnedMs ?? this.realMs());
  }

  /** The evaluation clock's UTC day. */
  today(): Day {
    return dayOf(this.now());
  }

  realNow(): Date {
    return new Date(this.realMs());
  }

  realMs(): number {
    return Date.now() + this.realOffsetMs;
  }

  set(time: Date | string): void {
    this.pinnedMs = new Date(time).getTime();
  }

  advance(ms: number): void {
    this.pinnedMs = this.now().getTime() + ms;
  }

  setReal(time: Date | string): void {
    this.realOffsetMs = new Date(time).getTime() - Date.now();
  }

  advanceReal(ms: number): void {
    this.realOffsetMs += ms;
  }
}
