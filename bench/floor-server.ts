import 'reflect-metadata';
import { Body, Controller, HttpCode, Module, Post } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';

/** An empty route of a Nest application with its defaults: the floor that every rate is a share of. */
@Controller()
class FloorController {
  @Post()
  @HttpCode(200)
  floor(@Body() body: object): object {
    return { parsed: body !== undefined };
  }
}

@Module({ controllers: [FloorController] })
class FloorModule {}

const app = await NestFactory.create(FloorModule, { logger: false });
await app.listen(0, '127.0.0.1');
console.log(JSON.stringify({ url: await app.getUrl() }));
