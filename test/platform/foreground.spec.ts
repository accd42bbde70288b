import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { jest } from '@jest/globals';
import fc from 'fast-check';
import { Foreground } from '../../src/platform/index.js';
import { Roster } from '../../src/platform/roster.js';

describe('background work', () => {
  let now: number;
  let foreground: Foreground;
  beforeEach(() => {
    now = 10_000;
    foreground = new Foreground();
    jest.spyOn(performance, 'now').mockImplementation(() => now);
  });
  afterEach(() => jest.restoreAllMocks());

  const giveWay = () => {
    const resumed = foreground.giveWay().then(() => 'resumed');
    return () => Promise.race([resumed, sleep(20).then(() => nextTurn('waiting'))]);
  };

  it('waits until a call is answered', async () => {
    const leave = foreground.calls.add({ startedAt: now });
    const state = giveWay();
    expect(await state()).toBe('waiting');
    leave();
    expect(await state()).toBe('resumed');
  });

  it("doesn't wait for a call that has been waiting long itself", async () => {
    foreground.calls.add({ startedAt: now - 1000 });
    expect(await giveWay()()).toBe('resumed');
  });

  it('keeps a third of the time when calls never cease', async () => {
    for (const [ran, waits] of [
      [0, 200],
      [5, 10],
      [30, 60],
    ]) {
      now += ran;
      foreground.calls.add({ startedAt: now });
      const state = giveWay();
      now += waits - 1;
      expect(await state()).toBe('waiting');
      now += 1;
      expect(await state()).toBe('resumed');
    }
  });
});

it('has on a roster those who came and have not left, however often one leaves', () => {
  fc.assert(
    fc.property(fc.array(fc.option(fc.nat(), { freq: 2 }), { size: 'medium' }), (steps) => {
      const roster = new Roster();
      const present = new Set<object>();
      const departures: (() => void)[] = [];
      for (const [id, leaver] of steps.entries()) {
        if (leaver !== null) departures[leaver % departures.length]?.();
        else {
          const member = { id };
          const leave = roster.add(member);
          present.add(member);
          departures.push(() => (leave(), present.delete(member)));
        }
        expect([roster.size, new Set(roster.members())]).toEqual([present.size, present]);
      }
    }),
    { seed: 1 },
  );
});
