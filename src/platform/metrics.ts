import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from 'prom-client';
import { Logger } from './logger.js';
import { Settings } from './settings.js';

export interface GaugeSample {
  labels?: Record<string, string>;
  value: number;
}

/** Prometheus metrics, served on METRICS_PORT. */
@Injectable()
export class Metrics implements OnApplicationShutdown {
  private readonly registry = new Registry();
  private readonly latency = new Histogram({
    name: 'tis_request_duration_seconds',
    help: 'Time from the start of a request to its reply',
    labelNames: ['operation', 'status'],
    buckets: [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10],
    registers: [this.registry],
  });
  private readonly debits = this.counter('tis_debits_total', 'Charged replies');
  private readonly credits = this.counter('tis_credits_debited_total', 'Credits charged');
  private server: Server | undefined;

  constructor(
    private readonly settings: Settings,
    private readonly logger: Logger,
  ) {}

  /** Adds a gauge that is read at each scrape. If reading fails, the scrape goes on without it. */
  gauge(name: string, help: string, labelNames: string[], read: () => GaugeSample[] | Promise<GaugeSample[]>): void {
    const collect = async (): Promise<void> => {
      try {
        const samples = await read();
        gauge.reset();
        if (labelNames.length === 0) gauge.remove();
        for (const { labels = {}, value } of samples) gauge.set(labels, value);
      } catch (error) {
        this.logger.warn({ err: error, metric: name }, 'Cannot read a metric');
      }
    };
    const gauge: Gauge = new Gauge({ name, help, labelNames, collect, registers: [this.registry] });
  }

  observeCall(operation: string, status: number, ms: number, credits: number | undefined): void {
    if (!this.server) return;
    this.latency.observe({ operation, status }, ms / 1000);
    if (!credits) return;
    this.debits.inc({ operation });
    this.credits.inc({ operation }, credits);
  }

  /** Undefined while metrics are off. */
  get port(): number | undefined {
    return (this.server?.address() as { port: number } | undefined)?.port;
  }

  /** Only a server calls this: a command run beside it has the same settings, and would find the port taken. */
  async listen(): Promise<void> {
    if (this.settings.metricsPort === undefined) return;
    collectDefaultMetrics({ register: this.registry });
    this.server = createServer((_request, response) => {
      this.registry.metrics().then(
        (text) => response.writeHead(200, { 'Content-Type': this.registry.contentType }).end(text),
        () => response.writeHead(500).end(),
      );
    });
    await once(this.server.listen(this.settings.metricsPort, this.settings.host), 'listening');
  }

  onApplicationShutdown(): void {
    this.server?.close().closeAllConnections();
  }

  private counter(name: string, help: string): Counter {
    return new Counter({ name, help, labelNames: ['operation'], registers: [this.registry] });
  }
}
