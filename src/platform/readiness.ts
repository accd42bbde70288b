import { Injectable } from '@nestjs/common';

/** What `/readyz` asks before it tells a load balancer to send requests here. */
@Injectable()
export class Readiness {
  private readonly checks = new Map<string, () => boolean>();
  draining = false;

  register(name: string, isReady: () => boolean): void {
    this.checks.set(name, isReady);
  }

  get waitingFor(): string[] {
    return [...this.checks].filter(([, isReady]) => !isReady()).map(([name]) => name);
  }
}
